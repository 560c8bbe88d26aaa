#include "store/merge/files.h"

#include <algorithm>
#include <chrono>
#include <unordered_map>

#include "retrieval/base/path_order.h"
#include "retrieval/base/text.h"
#include "retrieval/store/known_files.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

bool IsThere(const std::string& path) {
  std::error_code unreachable;
  return fs::exists(path, unreachable);
}

// A mount point is empty while its drive is away.
bool HoldsAnything(const std::string& folder) {
  std::error_code unreachable;
  return !fs::is_empty(folder, unreachable) && !unreachable;
}

// The version that is on the disk counts most, since a copy may bring an old time along. Where the
// disk has neither, or is away, the later one counts.
std::pair<bool, std::int64_t> Weight(const std::string& path, const FileStamp& stamp) {
  std::error_code unreachable;
  const auto written = std::chrono::file_clock::to_sys(fs::last_write_time(path, unreachable));
  const bool on_disk = !unreachable &&
                       written.time_since_epoch() == std::chrono::nanoseconds(stamp.modified) &&
                       std::cmp_equal(fs::file_size(path, unreachable), stamp.size);
  return {on_disk, stamp.modified};
}

bool Replaces(const SourceFile& file, const FileRecord& known) {
  return file.stamp.hash != known.stamp.hash &&
         Weight(file.name, file.stamp) > Weight(file.name, known.stamp);
}

}  // namespace

void SortFiles(std::vector<SourceFile>& files) {
  const auto imported = std::ranges::stable_partition(
      files, [](const SourceFile& file) { return file.root.has_value(); });
  std::ranges::stable_sort(files.begin(), imported.begin(), PathPrecedes, &SourceFile::name);
  for (auto first = files.begin(), end = first; first != imported.begin(); first = end) {
    while (end != imported.begin() && end->name == first->name) ++end;
    std::ranges::stable_sort(first, end, std::greater(), [](const SourceFile& file) {
      return std::pair(!file.missing, Weight(file.name, file.stamp));
    });
  }
}

FilePlacer::FilePlacer(Connection& connection, const std::vector<SourceFile>& files)
    : roots_(ReadRoots(connection)),
      rows_(connection),
      // A missing file shares its path with any that was moved over it.
      find_(connection,
            "SELECT id, root, path, size, modified, hash, missing FROM files "
            "WHERE key = ? AND path = ? AND root IS ? ORDER BY missing"),
      add_(connection, "INSERT INTO files VALUES (NULL, ?, ?, ?, ?, ?, ?, ?) RETURNING id"),
      lose_(connection, "UPDATE files SET missing = 1 WHERE id = ?"),
      doubt_fields_(connection,
                    "DELETE FROM documents WHERE kind = 'setting' AND name = ? AND body != ?") {
  for (const SourceFile& file : files) {
    const auto known = file.missing ? Find(Locate(file)) : std::nullopt;
    if (!known || known->missing || known->stamp.hash != file.stamp.hash) continue;
    if (!IsThere(file.name)) lose_.Run(known->id);
  }
  LoseWhatShardsLack(connection, files);
  for (Sql row(connection, "SELECT hash, id FROM files WHERE missing"); row.Next();) {
    lost_.emplace(row.Get<std::string>(0), row.Get<FileId>(1));
  }
}

// A whole set of shards lists every file of its folders, whether or not it saw one go.
void FilePlacer::LoseWhatShardsLack(Connection& connection, const std::vector<SourceFile>& files) {
  std::unordered_map<std::string_view, const SourceFile*> listed;
  std::set<const MergeSource*> shards;
  for (const SourceFile& file : files) {
    if (!file.root || file.missing || !file.source->traits().shard) continue;
    listed.emplace(file.name, &file);
    shards.insert(file.source);
    const auto known = Find(Locate(file));
    if (!known || known->stamp.hash != file.stamp.hash) arriving_.insert(file.stamp.hash);
  }
  std::vector<fs::path> named;
  for (const MergeSource* shard : shards)
    std::ranges::copy(shard->Folders(), std::back_inserter(named));
  const FolderSet folders(named);
  // One in which they found no image may have been unplugged.
  std::set<const fs::path*> surveyed;
  for (const auto& [name, file] : listed) surveyed.insert(folders.HolderOf(name));
  std::erase_if(surveyed, [](const fs::path* folder) {
    return folder == nullptr || !HoldsAnything(folder->string());
  });
  std::vector<FileId> gone;
  for (Sql row(connection,
               "SELECT f.id, root, f.path, size, modified, hash, missing, r.path "
               "FROM files f JOIN roots r ON r.id = f.root WHERE NOT missing");
       !surveyed.empty() && row.Next();) {
    const FileRecord known = ReadFileRecord(row);
    const auto root = row.Get<std::string>(7);
    const std::string name = SpecimenName(root, known.location.path, "");
    const auto now = listed.find(name);
    // It may have moved into their folders from another.
    const bool arrives = arriving_.contains(known.stamp.hash);
    if (now == listed.end()
            ? (surveyed.contains(folders.HolderOf(name)) || (arrives && HoldsAnything(root))) &&
                  !IsThere(name)
            : arrives && Replaces(*now->second, known)) {
      gone.push_back(known.id);
    }
  }
  for (const FileId id : gone) lose_.Run(id);
}

FilePlacer::Location FilePlacer::Locate(const SourceFile& file) {
  if (!file.root) return {std::nullopt, file.name};
  const std::string& root = file.source->traits().roots.at(*file.root);
  const Root*& holder = holders_[root];
  if (holder == nullptr) {
    holder = &*std::ranges::find_if(
        roots_, [&](const Root& own) { return PathWithin(own.path, root).has_value(); });
  }
  return {holder->id, PathWithin(holder->path, file.name).value()};
}

std::optional<FileRecord> FilePlacer::Find(const Location& location) {
  const bool found = find_.With(NameKey(location.path), location.path, location.root).Next();
  auto record = found ? std::optional(ReadFileRecord(find_)) : std::nullopt;
  find_.With();
  return record;
}

void FilePlacer::Update(FileId id, const Location& location, const SourceFile& file) {
  rows_.PutFile({id, {*location.root, location.path}, file.stamp});
}

std::optional<PlacedFile> FilePlacer::Place(const SourceFile& file) {
  const Location location = Locate(file);
  if (file.root) {
    // Where the source's fields of paths came from another root or pattern, the next indexing works
    // them out again.
    doubt_fields_.Run(FieldsNoteKey(*location.root),
                      file.source->traits().fields_notes.at(*file.root));
  }
  const std::optional<FileRecord> known = Find(location);
  if (!known) return PlaceNew(location, file);
  const bool same = known->stamp.hash == file.stamp.hash;
  if (file.missing)
    return same ? std::optional(PlacedFile{known->id, FileFate::kSame}) : std::nullopt;

  // Where files were swapped or renumbered, labels follow the contents and not the name.
  if (file.source->traits().shard && Replaces(file, *known) &&
      (arriving_.contains(known->stamp.hash) || lost_.contains(file.stamp.hash))) {
    lose_.Run(known->id);
    return PlaceNew(location, file);
  }
  const bool as_known = same && known->stamp.modified == file.stamp.modified;
  const bool newer = !as_known && Weight(file.name, file.stamp) > Weight(file.name, known->stamp);
  if (newer || (same && known->missing && IsThere(file.name))) {
    if (known->missing) {
      const auto [first, last] = lost_.equal_range(known->stamp.hash);
      const auto entry =
          std::find_if(first, last, [&](const auto& lost) { return lost.second == known->id; });
      if (entry != last) lost_.erase(entry);
    }
    Update(known->id, location, file);
  }
  if (same) return PlacedFile{known->id, FileFate::kSame};
  return PlacedFile{known->id, newer ? FileFate::kChanged : FileFate::kOutdated};
}

// A renamed file is lost to one shard and new to another. It keeps its labels all the same.
std::optional<PlacedFile> FilePlacer::PlaceNew(const Location& location, const SourceFile& file) {
  if (file.source->traits().shard) {
    if (file.missing) return std::nullopt;
    if (const auto lost = lost_.lower_bound(file.stamp.hash);
        lost != lost_.end() && lost->first == file.stamp.hash) {
      const FileId id = lost_.extract(lost).mapped();
      Update(id, location, file);
      return PlacedFile{id, FileFate::kMoved};
    }
  }
  const auto& [size, modified, hash] = file.stamp;
  return PlacedFile{*add_.First<FileId>(location.root, location.path, NameKey(location.path), size,
                                        modified, hash, file.missing)};
}

}  // namespace akin
