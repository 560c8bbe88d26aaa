#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "retrieval/base/folder_set.h"
#include "retrieval/store/library_writer.h"
#include "retrieval/store/shard.h"
#include "store/records.h"

namespace akin {

class MergeSource;

// What decides whether a library can be merged with another.
struct LibraryTraits {
  std::filesystem::path folder;
  std::optional<EncoderInfo> encoder;
  std::optional<Shard> shard;
  bool finished = false;
  std::map<RootId, std::string> roots;
  std::map<RootId, std::string> fields_notes;   // What each root's fields of paths came from.
  std::map<std::string, std::string> settings;  // Without `tiling`.
  std::optional<std::string> tiling;  // How its slides were cut; none if it has no slides.
};

inline constexpr std::string_view kTilingSetting = "tiling";

LibraryTraits ReadTraits(const Library& library);

struct SourceFile {
  MergeSource* source = nullptr;
  FileId id{};
  std::optional<RootId> root;  // None for an imported vector.
  std::string name;            // The absolute path, or the imported name.
  FileStamp stamp;
  bool missing = false;
};

struct SourceValue {
  using Origin = std::tuple<std::string, std::int64_t, std::string>;  // Author, time and source.
  std::string field;
  std::string value;
  std::optional<Origin> origin;  // None for a value that follows from the path.
};

struct SourceSpecimen {
  SpecimenId id{};
  std::string part;
  int page = 0;
  std::optional<int> page_width;  // Unset for a part that is retired.
  std::optional<int> page_height;
  std::optional<Rect> rect;
  std::optional<std::size_t> row;  // Of its vector, if it has one.
  std::vector<SourceValue> values;
};

// One that several sources have comes once for each, its owner first.
struct SourceAnnotation {
  int page = 0;
  std::int64_t key = 0;
  std::string source;
  std::string label;
  Rect box;
  std::string details;
};

struct FileContents {
  std::vector<SourceSpecimen> specimens;
  std::vector<SourceAnnotation> annotations;
  std::optional<std::string> slide;  // Its record, if it is one.
};

// A library that is being merged. It is read in one transaction, so it stands still, and a shared
// file system is asked for one lock rather than one an image.
class MergeSource {
 public:
  // The library must have an encoder. If there are any `folders`, it lists only what lies in them.
  explicit MergeSource(LibraryTraits traits, std::span<const std::filesystem::path> folders = {});

  const LibraryTraits& traits() const { return traits_; }

  // As much of its roots as it lists.
  std::vector<std::filesystem::path> Folders() const;

  void ListFiles(std::vector<SourceFile>& files);
  std::vector<std::pair<std::string, std::span<const float>>> ListImported();
  void ListSkipped(std::vector<SkippedFile>& skipped);
  FileContents Read(const SourceFile& file);
  std::string Thumbnail(SpecimenId specimen);

  std::span<const float> Vector(std::size_t row) const;
  std::string_view PackedRegions(std::size_t row) const;

 private:
  // So that a fault in this library is not put down to the one being written.
  template <typename Body>
  auto Guarded(const Body& body);
  SourceSpecimen ReadSpecimen();
  bool Lists(const std::string& path) const;

  LibraryTraits traits_;
  FolderSet only_;
  Connection connection_;
  EncoderRecord encoder_;
  MappedFile vectors_;
  MappedFile regions_;
  Sql specimens_;
  Sql values_;
  Sql annotations_;
  Sql slide_;
  Sql thumbnail_;
};

}  // namespace akin
