#include "indexer/pipeline/index_folders.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "indexer/image/decode.h"
#include "indexer/pipeline/index_parts.h"
#include "pipeline/embedders.h"
#include "pipeline/plan.h"
#include "retrieval/base/error.h"
#include "retrieval/store/commit.h"
#include "retrieval/store/known_files.h"
#include "retrieval/store/shard.h"
#include "scan/path_fields.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

constexpr const char* kPatternSetting = "name pattern";

class IndexRun {
 public:
  IndexRun(LibraryWriter& writer, const IndexOptions& options)
      : writer_(writer),
        library_(writer.library()),
        options_(options),
        fields_(options.pattern.value_or(library_.Setting(kPatternSetting).value_or(""))),
        tiler_(library_, options.tiling),
        territory_(writer, options.folders),
        meter_(options) {}

  IndexReport Run(const std::function<const Encoder&()>& load) && {
    const Encoder* loaded = nullptr;
    const auto encoder = [&]() -> const Encoder& { return *(loaded = loaded ? loaded : &load()); };
    if (options_.pattern) library_.SetSetting(kPatternSetting, *options_.pattern);
    if (!RefreshFields()) return {.stopped = true};
    std::optional<IndexPlan> plan = Survey();
    if (!plan) return {.stopped = true};
    report_ = std::move(plan->report);
    // First, so that a file moved over another never shares its path with a present one.
    writer_.MarkMissing(plan->to_mark_missing);
    Store(plan->to_record);
    for (const auto& [root, heir] : plan->moved_roots) writer_.RetireRoot(root, heir);
    DropStillBad(plan->to_embed);
    if (!plan->to_embed.empty()) Embed(std::move(plan->to_embed), encoder);
    if (!report_.stopped) EmbedWaitingParts(encoder);
    tiler_.Report(territory_, report_.skipped, report_.doubts);
    std::ranges::sort(report_.skipped, {}, &SkippedFile::path);
    // A stopped run has not seen all that an earlier one listed, so it only adds to the list.
    writer_.RecordSkipped(report_.stopped ? std::vector<fs::path>() : territory_.folders(),
                          report_.skipped);
    return std::move(report_);
  }

 private:
  std::optional<IndexPlan> Survey() {
    std::vector<fs::path> online;
    std::ranges::copy_if(territory_.folders(), std::back_inserter(online), IsOnline);
    meter_.Begin(IndexPhase::kScanning, 0);
    const auto in_shard = [&, shard = ReadShard(library_)](const fs::path& file) {
      if (!shard) return true;
      const std::string path = territory_.Locate(file.generic_string()).path;
      return shard->Holds(path.empty() ? file.filename().string() : path);
    };
    const FolderScan scan = ScanFolders(
        territory_.folders(), territory_.roots(),
        [this](std::size_t found) { return meter_.Proceed(found); }, in_shard);
    if (options_.stop.stop_requested()) return std::nullopt;
    for (const fs::path& folder : online) {
      if (!IsOnline(folder)) ThrowOffline(folder);
    }
    meter_.set_skipped(scan.skipped.size());
    std::vector<FileRecord> records = RecordsConcerned(library_, territory_, scan);
    tiler_.Review(territory_, records);
    return MakePlan(territory_, scan, std::move(records), WaitingFiles(library_), meter_);
  }

  void AddFields(FileUpdate& update) const {
    update.fields = fields_.Of(territory_.RootOf(update.location.root), update.location.path);
    tiler_.AddField(territory_.PathOf(update.location), update);
  }

  void Store(std::vector<FileUpdate>& updates) {
    for (FileUpdate& update : updates) AddFields(update);
    writer_.Store(updates);
  }

  // Fields follow from the pattern and the root, so each root notes what its own came from. False
  // if the run is stopped.
  bool RefreshFields() {
    std::map<RootId, std::pair<std::string, std::string>> stale;  // A setting's key and new value.
    for (const Root& root : territory_.roots()) {
      const std::string key = FieldsNoteKey(root.id);
      const std::string source = root.path.generic_string() + '\n' + fields_.pattern();
      if (library_.Setting(key) != source) stale[root.id] = {key, source};
    }
    if (stale.empty()) return true;
    const auto write_notes = [&](bool finished) {
      InOneCommit(library_, [&] {
        for (const auto& [root, note] : stale) {
          library_.SetSetting(note.first, finished ? note.second : "");
        }
      });
    };
    std::vector<FileRecord> files = ReadFiles(library_, [&](const FileRecord& file) {
      return !file.missing && stale.contains(file.location.root);
    });
    if (!files.empty()) {
      write_notes(/*finished=*/false);  // Halfway, the fields are of neither pattern.
      if (!RewriteFields(std::move(files))) return false;
    }
    write_notes(/*finished=*/true);
    return true;
  }

  // In short commits, between which an expert's labels get their turn.
  bool RewriteFields(std::vector<FileRecord> files) {
    constexpr std::size_t kFilesInCommit = 10'000;
    meter_.Begin(IndexPhase::kComparing, files.size());
    std::vector<FileUpdate> updates;
    for (std::size_t done = 0; FileRecord& file : files) {
      AddFields(updates.emplace_back(file.id, std::move(file.location), std::move(file.stamp)));
      if (++done < files.size() && updates.size() < kFilesInCommit) continue;
      StorePathFields(writer_, std::exchange(updates, {}));
      if (!meter_.Proceed(done)) return false;
    }
    return true;
  }

  // A file that was refused before is tried without the model, which may then not be needed.
  void DropStillBad(std::vector<FileUpdate>& files) {
    std::set<std::string> refused;
    for (const SkippedFile& file : library_.Skipped()) refused.insert(file.path.generic_string());
    const auto is_new_or_mended = [&](const FileUpdate& file) {
      const std::string path = territory_.PathOf(file.location);
      if (!refused.contains(path) || options_.stop.stop_requested()) return true;
      try {
        PageReader reader(ImageInput::File(path), 0);
        if (tiler_.IsSlide(reader.Describe())) return true;
        reader.Decode({.resize = [](Size size) { return FitWithin(size, 1); }});
        return true;
      } catch (const FileError& error) {
        report_.skipped.push_back({path, error.cause()});
        return false;
      }
    };
    // Once one file needs the model, its threads try the rest faster.
    files.erase(files.begin(), std::ranges::find_if(files, is_new_or_mended));
  }

  void Embed(std::vector<FileUpdate> files, const std::function<const Encoder&()>& encoder) {
    report_.stopped = options_.stop.stop_requested();
    if (report_.stopped) return;
    const Encoder& model = encoder();
    DiskForecast forecast(writer_, files.size());
    const auto tell = [&] {
      meter_.set_library_bytes(forecast.bytes());
      meter_.set_skipped(report_.skipped.size());
    };
    tell();
    meter_.Begin(IndexPhase::kEmbedding, files.size());
    Embedders embedders(files.size(), model, library_.encoder().value(), options_,
                        [&](Batcher& batcher, std::size_t job) {
                          const std::string path = territory_.PathOf(files[job].location);
                          batcher.Add(job, path, std::move(files[job]), tiler_);
                        });
    embedders.Drain(meter_, [&](std::vector<FileOutcome> outcomes) {
      const bool stored = Commit(std::move(outcomes), forecast);
      tell();
      return stored;
    });
    report_.stopped = embedders.done() < files.size();
  }

  void EmbedWaitingParts(const std::function<const Encoder&()>& encoder) {
    std::vector<WaitingFile> files = WaitingFiles(library_);
    std::erase_if(files, [&](const WaitingFile& file) {
      return territory_.FolderOf(file.path.generic_string()) == nullptr;
    });
    const PartsReport parts = EmbedParts(writer_, encoder, files, options_);
    for (const SkippedFile& file : parts.skipped) {
      const fs::path& folder = *territory_.FolderOf(file.path.generic_string());
      if (!IsOnline(folder)) ThrowOffline(folder);
      report_.skipped.push_back(file);
    }
    report_.parts = parts.embedded;
    report_.stopped = parts.stopped;
  }

  // True if anything was stored.
  bool Commit(std::vector<FileOutcome> outcomes, DiskForecast& forecast) {
    // This many files in a row that cannot be reached are a drive inside the folder going away.
    constexpr int kMostUnreachable = 50;
    std::optional<fs::path> offline;
    std::vector<FileUpdate> updates;
    for (FileOutcome& outcome : outcomes) {
      const std::string path = territory_.PathOf(outcome.update.location);
      if (!outcome.skipped.empty()) {
        const fs::path& folder = *territory_.FolderOf(path);
        std::error_code gone;
        const bool absent = outcome.unreachable && !fs::exists(path, gone);
        unreachable_ = absent ? unreachable_ + 1 : 0;
        if (unreachable_ >= kMostUnreachable) offline = fs::path(path).parent_path();
        if (!IsOnline(folder)) offline = folder;
        if (offline) continue;  // Even with some pages read: the next run then does them all.
        report_.skipped.insert(report_.skipped.end(), outcome.skipped.begin(),
                               outcome.skipped.end());
      }
      if (outcome.update.specimens.empty() && !outcome.slide) continue;
      unreachable_ = 0;
      ++(outcome.update.id ? report_.changed : report_.added);
      forecast.Note(outcome.update.specimens, 1);
      if (outcome.slide) {
        Store(updates);  // Those before it, so that the order does not depend on the batches.
        updates.clear();
        AddFields(outcome.update);
        StoreSlide(writer_, outcome.update, *outcome.slide);
      } else {
        updates.push_back(std::move(outcome.update));
      }
    }
    Store(updates);
    if (offline) ThrowOffline(*offline);
    return !updates.empty();
  }

  LibraryWriter& writer_;
  Library& library_;
  const IndexOptions& options_;
  const PathFields fields_;  // Before the territory: a bad pattern adds no root.
  Tiler tiler_;
  const Territory territory_;
  ProgressMeter meter_;
  IndexReport report_;
  int unreachable_ = 0;
};

}  // namespace

IndexReport IndexFolders(LibraryWriter& writer, const std::function<const Encoder&()>& encoder,
                         const IndexOptions& options) {
  return IndexRun(writer, options).Run(encoder);
}

}  // namespace akin
