#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "retrieval/store/merge.h"
#include "store/file_rows.h"
#include "store/merge/source.h"

// Which of the library's files a source's file is, and whose version of it counts.

namespace akin {

// As one machine would index them. Of several versions of a path, the one that counts comes first.
void SortFiles(std::vector<SourceFile>& files);

enum class FileFate {
  kAdded,
  kChanged,
  kMoved,
  kSame,
  kOutdated,  // The library has later contents.
};

struct PlacedFile {
  FileId id{};
  FileFate fate = FileFate::kAdded;
};

// It works inside the caller's transactions, which must all be on `connection`.
class FilePlacer {
 public:
  // The library must have the sources' roots. Marks what they, and the disk, have lost as missing.
  FilePlacer(Connection& connection, const std::vector<SourceFile>& files);

  // Writes the file's row. None for a lost file that the library has no use for.
  std::optional<PlacedFile> Place(const SourceFile& file);

 private:
  struct Location {
    std::optional<RootId> root;
    std::string path;
  };
  void LoseWhatShardsLack(Connection& connection, const std::vector<SourceFile>& files);
  Location Locate(const SourceFile& file);
  std::optional<FileRecord> Find(const Location& location);
  void Update(FileId id, const Location& location, const SourceFile& file);
  std::optional<PlacedFile> PlaceNew(const Location& location, const SourceFile& file);

  std::vector<Root> roots_;
  std::map<std::string, const Root*> holders_;  // Of the sources' roots.
  std::multimap<std::string, FileId> lost_;     // By hash.
  std::set<std::string> arriving_;              // The hashes that shards list under new names.
  FileRows rows_;
  Sql find_;
  Sql add_;
  Sql lose_;
  Sql doubt_fields_;
};

}  // namespace akin
