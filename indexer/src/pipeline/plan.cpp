#include "pipeline/plan.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "retrieval/base/error.h"
#include "retrieval/store/known_files.h"
#include "scan/fingerprint.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

// A file that the library knows.
struct Known {
  FileRecord record;
  std::string path;
  const fs::path* folder = nullptr;  // The one of this run that holds it.
  bool in_scan = false;              // The scan would have found it.
  bool vacated = false;              // Its contents are not at its path.
  bool claimed = false;              // A found file continues it.
};

// A file that is there now.
struct Found {
  const FoundFile* file;
  FileUpdate update;
  Known* at_path = nullptr;  // What the library last saw here.
  Known* same = nullptr;     // What has these contents, here or elsewhere.
  bool unreadable = false;
};

class Planner {
 public:
  Planner(const Territory& territory, const FolderScan& scan, std::vector<FileRecord> records,
          std::span<const WaitingFile> waiting)
      : territory_(territory) {
    for (const WaitingFile& file : waiting) waiting_.insert(file.id);
    const FolderSet unseen(scan.unseen);
    known_.reserve(records.size());
    for (FileRecord& record : records) {
      std::string path = territory.PathOf(record.location);
      const fs::path* folder = territory.FolderOf(path);
      const bool in_scan = folder != nullptr && !unseen.HolderOf(path);
      known_.push_back({std::move(record), std::move(path), folder, in_scan, /*vacated=*/in_scan});
    }
    std::vector<FileRecord>().swap(records);  // Frees them before the next large list is made.
    found_.reserve(scan.files.size());
    for (const FoundFile& file : scan.files) {
      found_.push_back(
          {&file, {.location = territory.Locate(file.path), .stamp = {file.size, file.modified}}});
    }
    plan_.report.skipped = scan.skipped;
  }

  std::optional<IndexPlan> Run(ProgressMeter& meter) && {
    MatchByStamp();
    const Sizes crowded = FindVacatedBySize();
    if (!ReadSuspects(crowded, meter)) return std::nullopt;
    FindVacatedByContents(crowded);
    MatchMoves();
    for (Found& found : found_) Decide(found);
    FindMissing();
    return std::move(plan_);
  }

 private:
  using Sizes = std::unordered_set<std::int64_t>;

  static void LookFor(Known& known) {
    std::error_code error;
    known.vacated = fs::status(known.path, error).type() == fs::file_type::not_found;
  }

  static void Claim(Found& found, Known& known) {
    found.same = &known;
    known.claimed = true;
    known.vacated = false;
  }

  void MatchByStamp() {
    std::unordered_map<std::string_view, Known*> by_path(known_.size());
    // A missing file shares its path with any that was moved over it.
    for (Known& known : known_) {
      Known*& holder = by_path[known.path];
      if (holder == nullptr || holder->record.missing) holder = &known;
    }
    for (Found& found : found_) {
      const auto holder = by_path.find(found.file->path);
      if (holder == by_path.end()) continue;
      found.at_path = holder->second;
      const FileStamp& stamp = found.at_path->record.stamp;
      if (stamp.size != found.file->size || stamp.modified != found.file->modified) continue;
      found.update.stamp = stamp;
      Claim(found, *found.at_path);
    }
  }

  // A newcomer may have come from a folder outside this run. Only files of its size are looked for.
  // Returns the sizes that so many share, as uncompressed images do, that it is quicker to read the
  // newcomers first.
  Sizes FindVacatedBySize() {
    constexpr std::ptrdiff_t kLooksPerReading = 100;
    std::unordered_map<std::int64_t, std::ptrdiff_t> looks_left;
    for (const Found& found : found_) {
      if (found.same == nullptr) looks_left[found.file->size] += kLooksPerReading;
    }
    Sizes crowded;
    for (Known& known : known_) {
      const auto left = looks_left.find(known.record.stamp.size);
      if (known.folder != nullptr || left == looks_left.end()) continue;
      if (left->second-- > 0) {
        LookFor(known);
      } else {
        crowded.insert(left->first);
      }
    }
    return crowded;
  }

  void FindVacatedByContents(const Sizes& crowded) {
    if (crowded.empty()) return;
    const auto arrived = Arrived();
    for (Known& known : known_) {
      if (known.folder != nullptr || !crowded.contains(known.record.stamp.size)) continue;
      if (arrived.contains(known.record.stamp.hash)) LookFor(known);
    }
  }

  // The hashes of the newcomers that were read.
  std::unordered_set<std::string_view> Arrived() const {
    std::unordered_set<std::string_view> arrived;
    for (const Found& found : found_) {
      if (found.same == nullptr) arrived.insert(found.update.stamp.hash);
    }
    return arrived;
  }

  bool ReadSuspects(Sizes sizes, ProgressMeter& meter) {
    for (const Known& known : known_) {
      if (known.vacated) sizes.insert(known.record.stamp.size);
    }
    std::vector<Found*> suspects;
    for (Found& found : found_) {
      if (found.same == nullptr && sizes.contains(found.file->size)) suspects.push_back(&found);
    }
    if (!suspects.empty()) meter.Begin(IndexPhase::kComparing, suspects.size());
    std::size_t done = 0;
    for (Found* found : suspects) {
      try {
        found->update.stamp.hash = Fingerprint(ImageInput::File(found->file->path));
        Known* known = found->at_path;
        if (known && known->record.stamp.hash == found->update.stamp.hash) Claim(*found, *known);
      } catch (const FileError& error) {
        const fs::path& folder = *territory_.FolderOf(found->file->path);
        if (!IsOnline(folder)) ThrowOffline(folder);
        plan_.report.skipped.push_back({found->file->path, error.cause()});
        found->unreadable = true;
        if (found->at_path != nullptr) Claim(*found, *found->at_path);
      }
      if (!meter.Proceed(++done)) return false;
    }
    return true;
  }

  // A root that is offline has either moved, or is unplugged while a few of its images were copied
  // here. In the second case its records must stay with it.
  void JudgeOfflineRoots() {
    const auto arrived = Arrived();
    std::map<RootId, std::ptrdiff_t> votes;
    for (const Known& known : known_) {
      if (known.record.missing) continue;
      const bool moved = known.vacated && arrived.contains(known.record.stamp.hash);
      votes[known.record.location.root] += moved ? 1 : -1;
    }
    std::erase_if(votes,
                  [&](const auto& root) { return IsOnline(territory_.RootOf(root.first).path); });
    for (Known& known : known_) {
      const auto root = votes.find(known.record.location.root);
      if (root == votes.end() || known.folder != nullptr) continue;
      known.in_scan = root->second >= 0;  // What did not come along is missing.
      if (known.in_scan) left_.insert(root->first);
      known.vacated = known.in_scan || (known.vacated && known.record.missing);
    }
  }

  // Among identical files, each keeps its own labels if its path or at least its name is kept.
  void MatchMoves() {
    JudgeOfflineRoots();
    using Hint = std::string (*)(const FileLocation&);
    for (const Hint hint : std::initializer_list<Hint>{
             [](const FileLocation& at) { return at.path; },
             [](const FileLocation& at) { return at.path.substr(at.path.rfind('/') + 1); },
             [](const FileLocation&) { return std::string(); }}) {
      std::multimap<std::string, Known*> vacated;
      for (Known& known : known_) {
        if (known.vacated)
          vacated.emplace(known.record.stamp.hash + hint(known.record.location), &known);
      }
      for (Found& found : found_) {
        if (found.same != nullptr || found.update.stamp.hash.empty()) continue;
        const auto [first, last] =
            vacated.equal_range(found.update.stamp.hash + hint(found.update.location));
        if (first == last) continue;
        Claim(found, *first->second);
        vacated.erase(first);
      }
    }
  }

  void Decide(Found& found) {
    if (found.unreadable) return;
    if (found.same == nullptr) {
      if (found.at_path != nullptr && !found.at_path->claimed) {
        found.at_path->claimed = true;
        found.update.id = found.at_path->record.id;
      }
      plan_.to_embed.push_back(std::move(found.update));
      return;
    }
    const FileRecord& record = found.same->record;
    found.update.id = record.id;
    const bool moved = found.same->path != found.file->path;
    if (left_.contains(record.location.root)) {
      plan_.moved_roots.emplace(record.location.root, found.update.location.root);
    }
    if (moved || record.missing || record.stamp.modified != found.file->modified) {
      plan_.to_record.push_back(found.update);
    }
    if (record.embedded) {
      IndexReport& report = plan_.report;
      ++(moved ? report.moved : waiting_.contains(record.id) ? report.changed : report.unchanged);
    } else {
      plan_.to_embed.push_back(std::move(found.update));
    }
  }

  void FindMissing() {
    std::set<const fs::path*> bereft;
    for (const Known& known : known_) {
      if (!known.in_scan || known.claimed) continue;
      ++plan_.report.missing;
      if (known.record.missing) continue;
      plan_.to_mark_missing.push_back(known.record.id);
      bereft.insert(known.folder);
    }
    for (const fs::path* folder : bereft) {
      if (folder != nullptr && !IsOnline(*folder)) ThrowOffline(*folder);
    }
  }

  const Territory& territory_;
  std::vector<Known> known_;
  std::vector<Found> found_;
  std::set<RootId> left_;     // Offline roots whose files have moved.
  std::set<FileId> waiting_;  // Files with parts to embed.
  IndexPlan plan_;
};

}  // namespace

std::vector<FileRecord> RecordsConcerned(const Library& library, const Territory& territory,
                                         const FolderScan& scan) {
  std::unordered_set<std::int64_t> sizes;
  for (const FoundFile& file : scan.files) sizes.insert(file.size);
  std::set<RootId> offline;
  for (const Root& root : territory.roots()) {
    if (!IsOnline(root.path)) offline.insert(root.id);
  }
  return ReadFiles(library, [&](const FileRecord& file) {
    return sizes.contains(file.stamp.size) || offline.contains(file.location.root) ||
           territory.FolderOf(territory.PathOf(file.location)) != nullptr;
  });
}

std::optional<IndexPlan> MakePlan(const Territory& territory, const FolderScan& scan,
                                  std::vector<FileRecord> records,
                                  std::span<const WaitingFile> waiting, ProgressMeter& meter) {
  return Planner(territory, scan, std::move(records), waiting).Run(meter);
}

}  // namespace akin
