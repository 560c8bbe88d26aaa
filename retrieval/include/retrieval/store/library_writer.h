#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "retrieval/store/library.h"

namespace akin {

struct FileLocation {
  RootId root{};
  std::string path;  // From the root, with forward slashes, in the file system's own bytes.
};

struct FileStamp {
  std::int64_t size = 0;
  std::int64_t modified = 0;  // Nanoseconds since 1970.
  std::string hash;
};

struct FileRecord {
  FileId id{};
  FileLocation location;
  FileStamp stamp;
  bool missing = false;
  bool embedded = false;  // By the active encoder.
};

struct NewSpecimen {
  int page = 0;  // Pages after the first are named `path#page2` and so on.
  Size page_size;
  Embedding embedding;
  std::string thumbnail;
};

// One file as it is now. It is no longer missing.
struct FileUpdate {
  std::optional<FileId> id;  // Unset for a new file. A known one keeps its specimens' labels.
  FileLocation location;
  FileStamp stamp;
  std::vector<NewSpecimen> specimens;  // Empty keeps the stored vectors: moved, touched or back.
  // Fields that follow from the path. They replace those that did before, and never a value that
  // a person set or imported.
  std::vector<std::pair<std::string, std::string>> fields;
};

// Holds the right to add vectors, which one process has at a time. Each call commits whole or not
// at all. Use it on one thread at a time.
class LibraryWriter {
 public:
  // Throws Error at once if another writer is at work.
  explicit LibraryWriter(Library& library);
  ~LibraryWriter();

  Library& library() const { return library_; }

  // Makes this the active encoder. Throws Error, naming both, if the library holds vectors of
  // another, unless `replace` is set.
  void UseEncoder(const EncoderInfo& encoder, bool replace = false);

  // The root that holds `folder`, which is canonical: a known root at or above it, or else a new
  // one, which takes over the files of any roots inside it.
  Root AddRoot(const std::filesystem::path& folder);

  // Points a root, and all its files, at another folder.
  void MoveRoot(RootId root, const std::filesystem::path& folder);

  // Forgets a root; whatever files it still has are taken to lie under `heir`.
  void RetireRoot(RootId root, RootId heir);

  // Every file under every root, missing ones too.
  std::vector<FileRecord> Files() const;

  void Store(std::span<const FileUpdate> updates);
  void MarkMissing(std::span<const FileId> files);

  // Replaces the list of what was left out under `folders`.
  void RecordSkipped(std::span<const std::filesystem::path> folders,
                     std::span<const SkippedFile> skipped);

  // Adds or replaces vectors computed elsewhere, one row of `vectors` for each name.
  std::vector<SpecimenId> Import(std::span<const std::string> names,
                                 std::span<const float> vectors);

  // The disk that one image takes, apart from its thumbnail.
  std::size_t BytesPerImage() const;

 private:
  struct Lock;
  Library& library_;
  std::unique_ptr<Lock> lock_;
};

}  // namespace akin
