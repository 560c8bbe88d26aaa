#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "retrieval/base/geometry.h"
#include "retrieval/store/embedding.h"
#include "retrieval/store/ids.h"

namespace akin {

class Database;

inline constexpr int kLibraryFormat = 1;

// A file, a page and a rectangle; or an imported vector, which has only a name.
struct Specimen {
  SpecimenId id{};
  std::string name;            // An absolute path, `path#part`, or an imported name as typed.
  std::filesystem::path file;  // Empty for an imported vector.
  int page = 0;
  Size page_size;
  std::optional<Rect> rect;  // Unset for the whole page.
  bool missing = false;
};

struct Root {
  RootId id{};
  std::filesystem::path path;
};

struct SkippedFile {
  std::filesystem::path path;
  std::string cause;
};

struct SpecimenCounts {
  std::size_t present = 0;  // These have a vector and can be found.
  std::size_t missing = 0;
};

// Each count rises with every commit, by any process, that changes its subject.
struct Revision {
  std::int64_t specimens = 0;  // Files, vectors and spaces.
  std::int64_t fields = 0;
  std::int64_t concepts = 0;
  bool operator==(const Revision&) const = default;
};

enum class OpenMode { kExisting, kCreate };

// A library folder. Safe on several threads; reading never waits for a writer. Fields, concepts,
// documents and indexing have headers of their own beside this one.
class Library {
 public:
  explicit Library(const std::filesystem::path& folder, OpenMode mode = OpenMode::kExisting);
  ~Library();

  static bool Exists(const std::filesystem::path& folder);

  const std::filesystem::path& folder() const { return folder_; }
  Revision revision() const;

  // The active encoder; none before the first index or import.
  std::optional<EncoderInfo> encoder() const;

  std::vector<Root> Roots() const;
  SpecimenCounts Count() const;

  // What the latest run over each folder left out.
  std::vector<SkippedFile> Skipped() const;

  // By imported name, or by path: absolute or from the working directory, through links or not,
  // composed or decomposed.
  std::optional<SpecimenId> Find(std::string_view name) const;
  std::vector<std::optional<SpecimenId>> Find(std::span<const std::string> names) const;

  Specimen Describe(SpecimenId id) const;
  std::vector<Specimen> Describe(std::span<const SpecimenId> ids) const;

  // A JPEG; empty where there is none.
  std::string Thumbnail(SpecimenId id) const;

  std::optional<std::string> Setting(std::string_view key) const;
  void SetSetting(std::string_view key, std::string_view value);

  // For the store's own sources.
  Database& database() const { return *database_; }

 private:
  std::filesystem::path folder_;
  std::unique_ptr<Database> database_;
};

}  // namespace akin
