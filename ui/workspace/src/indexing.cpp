#include "workspace/indexing.h"

#include <algorithm>
#include <format>
#include <map>

#include "retrieval/base/error.h"
#include "retrieval/base/sample.h"
#include "retrieval/search/collection.h"
#include "retrieval/store/known_files.h"
#include "retrieval/store/shard.h"
#include "workspace/hiding.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

// A long run fits the space as it goes, so that searches meanwhile are good ones.
constexpr std::size_t kFirstFit = 1000;
constexpr std::size_t kGrowthBetweenFits = 4;
constexpr double kLeastSecondsLeft = 60;

void Validate(const Margin& margin) {
  constexpr double kMost = 0.9;
  const auto fits = [](double a, double b) { return a >= 0 && b >= 0 && a + b <= kMost; };
  if (!fits(margin.top, margin.bottom) || !fits(margin.left, margin.right)) {
    throw UsageError("a margin is a share of each side, and must leave a tenth of the image");
  }
}

// The library's vectors are set aside only if new ones can be made.
void RequireAtHand(const std::vector<fs::path>& folders) {
  if (folders.empty()) throw UsageError("the library has no folders to embed again");
  for (const fs::path& folder : folders) {
    std::error_code error;
    if (!fs::is_empty(folder, error) && !error) continue;
    throw FileError(folder,
                    "is gone or empty, so its images cannot be embedded again; check the path, "
                    "connect its drive, or follow a move with `akin relocate`");
  }
}

// Whether most of a root's files lie under `folder`, at their old sizes.
bool HoldsFilesOf(const fs::path& folder, std::span<const FileRecord> files) {
  constexpr std::size_t kChecked = 200;
  const auto sample = Sample<FileRecord>(files, kChecked);
  const auto found = std::ranges::count_if(sample, [&](const FileRecord& file) {
    std::error_code absent;
    const fs::path path = file.location.path.empty() ? folder : folder / file.location.path;
    return std::cmp_equal(fs::file_size(path, absent), file.stamp.size);
  });
  return 2 * found > std::ssize(sample);
}

}  // namespace

void ChooseEncoder(Workspace& workspace, LibraryWriter& writer, const ModelChoice& choice,
                   const std::stop_token& stop) {
  if (choice.margin) Validate(*choice.margin);
  auto held = workspace.library().encoder();
  if (held && held->weights_hash.empty()) held.reset();  // Imported vectors come with no model.
  if (!held || choice.model || choice.margin || choice.regions || choice.replace) {
    const std::string model = choice.model.value_or(held ? held->name : kDefaultModel);
    EncoderInfo info =
        workspace.Load(model, choice.precision.value_or(workspace.precision()), stop)->info();
    info.margin = choice.margin.value_or(held ? held->margin : Margin{});
    if (!choice.regions.value_or(!held || held->patches > 0)) info.patches = 0;
    writer.UseEncoder(info, choice.replace);
  }
  if (choice.precision) workspace.set_precision(*choice.precision);
}

IndexReport Index(Workspace& workspace, const IndexOptions& options, const ModelChoice& choice) {
  Validate(options.tiling);
  LibraryWriter writer(workspace.library());
  // A shard needs no space or index of its own: the merge makes them.
  const bool is_shard = ReadShard(workspace.library()).has_value();
  if (is_shard) SetShardFinished(workspace.library(), false);
  IndexOptions run = options;
  run.tiling.replace = choice.replace;
  if (choice.replace) {
    const std::set<RootId> in_use = RootsInUse(workspace.library());
    for (const Root& root : workspace.library().Roots()) {
      if (in_use.contains(root.id)) run.folders.push_back(root.path);
    }
    RequireAtHand(run.folders);
  }
  ChooseEncoder(workspace, writer, choice, options.stop);
  std::size_t next_fit =
      std::max(kFirstFit, kGrowthBetweenFits * workspace.library().Count().present);
  run.on_progress = [&](const IndexProgress& progress) {
    if (options.on_progress) options.on_progress(progress);
    // Near the end the last fit is soon enough, and a GPU would stand idle for this one.
    if (is_shard || progress.phase < IndexPhase::kEmbedding || progress.done < next_fit ||
        progress.total < 3 * next_fit || progress.seconds_left < kLeastSecondsLeft) {
      return;
    }
    next_fit *= kGrowthBetweenFits;
    Collection::Prepare(writer);
  };
  std::shared_ptr<const Encoder> encoder;
  IndexReport report = IndexFolders(
      writer, [&]() -> const Encoder& { return *(encoder = workspace.encoder(options.stop)); },
      run);
  if (report.stopped) return report;
  if (report.missing > 0) UnhideLastCopies(workspace);
  is_shard ? SetShardFinished(workspace.library(), true) : Collection::Prepare(writer);
  return report;
}

fs::path Relocate(Workspace& workspace, const fs::path& from, const fs::path& to) {
  std::error_code error;
  const fs::path folder = fs::canonical(to, error);
  if (error) throw FileError(to, error.message() + "; give the folder where the images are now");
  LibraryWriter writer(workspace.library());
  std::vector<Root> roots = workspace.library().Roots();
  if (!from.empty()) {
    const fs::path old = fs::weakly_canonical(fs::absolute(from)) / "";
    std::erase_if(roots, [&](const Root& root) { return root.path / "" != old; });
    if (roots.empty())
      throw FileError(from, "is not a root of this library; `akin info` lists them");
  }
  std::map<RootId, std::vector<FileRecord>> files;
  for (FileRecord& file : writer.Files()) {
    if (!file.missing) files[file.location.root].push_back(std::move(file));
  }
  std::erase_if(roots, [&](const Root& root) { return !HoldsFilesOf(folder, files[root.id]); });
  if (roots.empty()) {
    throw FileError(to,
                    "does not hold the library's images at their old places within it; give "
                    "the folder that was indexed, as it is named now");
  }
  if (roots.size() > 1)
    throw FileError(to, "could be more than one root; name the old one with --from");
  writer.MoveRoot(roots[0].id, folder);
  return roots[0].path;
}

}  // namespace akin
