#include "retrieval/store/merge.h"

#include <algorithm>
#include <format>
#include <set>

#include "retrieval/base/error.h"
#include "store/merge/checks.h"
#include "store/merge/contents.h"

#if __has_include(<sys/resource.h>)
#include <sys/resource.h>
#endif

namespace akin {
namespace {

namespace fs = std::filesystem;
using Sources = std::span<const std::unique_ptr<MergeSource>>;

// Each commit takes well under a second, so labelling goes on meanwhile.
constexpr std::size_t kRecordsInCommit = 10'000;
constexpr std::size_t kVectorsInCommit = 2'000;

// A space that was fitted to nothing is due to be fitted again.
constexpr const char* kOutdateSpace = "UPDATE spaces SET present = 0";

// Every source stays open, and many systems allow 1,024 files until a program asks for more.
void AllowManyOpenFiles() {
#if __has_include(<sys/resource.h>)
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = std::max(files.rlim_cur, std::min<rlim_t>(files.rlim_max, 10 * kMostShards));
  setrlimit(RLIMIT_NOFILE, &files);
#endif
}

// A root keeps its name when a link takes its place, so the spelling as typed comes first.
std::vector<fs::path> AsTheyKnow(std::span<const LibraryTraits> libraries,
                                 std::span<const fs::path> folders) {
  std::vector<fs::path> known;
  for (const LibraryTraits& library : libraries) {
    for (const auto& [id, root] : library.roots) known.emplace_back(root);
  }
  const FolderSet roots(known);
  known.clear();
  for (const fs::path& folder : folders) {
    const fs::path typed = (fs::absolute(folder) / "").lexically_normal().parent_path();
    known.push_back(roots.Overlaps(typed.generic_string()) ? typed : fs::weakly_canonical(typed));
    if (!roots.Overlaps(known.back().generic_string())) {
      throw FileError(folder, "is in none of those libraries; check the path");
    }
  }
  return known;
}

void RequireFit(const LibraryTraits& target, Sources sources) {
  if (target.shard) {
    throw FileError(target.folder, "is a shard; merge into a library of its own with --library");
  }
  std::vector<LibraryTraits> all;
  if (target.encoder) all.push_back(target);
  for (const auto& source : sources) all.push_back(source->traits());
  RequireComparable(all);
  std::optional<MergeSource> own;
  std::vector<MergeSource*> libraries;
  if (target.encoder) libraries.push_back(&own.emplace(target));
  for (const auto& source : sources) libraries.push_back(source.get());
  RequireSameImports(libraries);
}

// The encoder, the roots and the options that later indexing goes by.
void AdoptTraits(LibraryWriter& writer, const LibraryTraits& target, Sources sources) {
  Library& library = writer.library();
  if (!target.encoder) writer.UseEncoder(*sources.front()->traits().encoder);
  std::set<std::string> roots;
  std::map<std::string, std::string> settings = target.settings;
  for (const auto& source : sources) {
    const LibraryTraits& traits = source->traits();
    for (const auto& [id, root] : traits.roots) roots.insert(root);
    for (const auto& [key, value] : traits.settings) {
      // A shard's options are the latest that were asked for, as those of `akin index` would be.
      if (traits.shard || !settings.contains(key)) settings[key] = value;
    }
    if (!traits.tiling.value_or("").empty()) settings.emplace(kTilingSetting, *traits.tiling);
  }
  for (const std::string& root : roots) writer.AddRoot(root);
  for (const auto& [key, value] : settings) library.SetSetting(key, value);
}

void Count(const SourceFile& file, const std::optional<PlacedFile>& placed, MergeReport& report) {
  if (!placed) return;
  ++(file.missing                          ? report.missing
     : placed->fate == FileFate::kAdded    ? report.added
     : placed->fate == FileFate::kChanged  ? report.changed
     : placed->fate == FileFate::kMoved    ? report.moved
     : placed->fate == FileFate::kOutdated ? report.outdated
                                           : report.unchanged);
}

std::vector<Transfer> CopyRecords(Database& database, Sources sources, MergeReport& report,
                                  const MergeProgress& on_progress) {
  std::vector<SourceFile> files;
  for (const auto& source : sources) source->ListFiles(files);
  SortFiles(files);
  std::optional<FilePlacer> placer;
  std::optional<ContentsCopier> copier;
  database.Write([&](Connection& connection) {
    placer.emplace(connection, files);
    copier.emplace(connection);
    RaiseRevisions(connection);
  });
  for (std::size_t done = 0; done < files.size();) {
    database.Write([&](Connection& connection) {
      for (std::size_t records = 0; records < kRecordsInCommit && done < files.size(); ++done) {
        const std::optional<PlacedFile> placed = placer->Place(files[done]);
        records += placed ? copier->Copy(files[done], *placed) : 1;
        Count(files[done], placed, report);
      }
      RaiseRevisions(connection);
    });
    on_progress(MergePhase::kRecords, done, files.size());
  }
  report.kept = copier->kept();
  return copier->TakeTransfers();
}

void CopyVectors(Library& library, std::vector<Transfer> transfers,
                 const MergeProgress& on_progress) {
  // Indexing, too, leaves tiles and objects for last.
  std::ranges::stable_partition(transfers, std::not_fn(&Transfer::is_part));
  for (std::size_t done = 0; done < transfers.size();) {
    library.database().Write([&](Connection& connection) {
      NewRows vectors(connection);
      FileRows rows(connection);
      // A file's pages are committed together, since indexing judges a file by its first.
      for (const std::size_t enough = done + kVectorsInCommit;
           done < transfers.size() && (done < enough || transfers[done].is_later_page); ++done) {
        const Transfer& transfer = transfers[done];
        MergeSource& source = *transfer.source;
        vectors.Add(transfer.to, source.Vector(transfer.row), source.PackedRegions(transfer.row));
        rows.PutThumbnail(transfer.to, source.Thumbnail(transfer.from));
      }
      vectors.Write(library.folder());
      connection.exec(kOutdateSpace);
    });
    on_progress(MergePhase::kVectors, done, transfers.size());
  }
}

std::vector<SkippedFile> CopySkipped(LibraryWriter& writer, Sources sources) {
  std::vector<SkippedFile> skipped;
  std::set<fs::path> surveyed;  // A whole set of shards knows all that is wrong in its folders.
  for (const auto& source : sources) {
    source->ListSkipped(skipped);
    if (!source->traits().shard) continue;
    for (const fs::path& folder : source->Folders()) surveyed.insert(folder);
  }
  // Every shard meets a folder that cannot be read.
  std::ranges::stable_sort(skipped, {}, &SkippedFile::path);
  skipped.erase(std::ranges::unique(skipped, {}, &SkippedFile::path).begin(), skipped.end());
  writer.RecordSkipped(std::vector(surveyed.begin(), surveyed.end()), skipped);
  return skipped;
}

}  // namespace

Merger::Merger(std::span<const fs::path> libraries, std::span<const fs::path> folders) {
  if (libraries.empty()) throw UsageError("name the libraries to merge");
  std::vector<LibraryTraits> all;
  for (const fs::path& folder : libraries) all.push_back(ReadTraits(Library(folder)));
  RequireWholeSets(all);
  RequireComparable(all);
  const std::vector<fs::path> within = AsTheyKnow(all, folders);
  AllowManyOpenFiles();
  for (const LibraryTraits& traits : all) {
    try {
      sources_.push_back(std::make_unique<MergeSource>(traits, within));
    } catch (const SQLite::Exception& error) {
      ThrowStoreError(traits.folder, error);
    }
  }
}

Merger::~Merger() = default;

MergeReport Merger::Into(LibraryWriter& writer, const MergeProgress& on_progress) {
  Library& library = writer.library();
  const LibraryTraits target = ReadTraits(library);
  RequireFit(target, sources_);
  AdoptTraits(writer, target, sources_);
  const MergeProgress tell = [&](MergePhase phase, std::size_t done, std::size_t total) {
    if (on_progress) on_progress(phase, done, total);
  };
  MergeReport report;
  CopyVectors(library, CopyRecords(library.database(), sources_, report, tell), tell);
  report.skipped = CopySkipped(writer, sources_);
  return report;
}

}  // namespace akin
