#include "workspace/merging.h"

#include <algorithm>
#include <vector>

#include "indexer/pipeline/index_parts.h"
#include "retrieval/base/error.h"
#include "retrieval/search/collection.h"
#include "workspace/hiding.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> LibrariesIn(const fs::path& folder, const fs::path& target) {
  std::vector<fs::path> libraries;
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
    if (Library::Exists(entry) && !fs::equivalent(entry, target, unreadable)) {
      libraries.push_back(entry);
    }
  }
  if (libraries.empty()) {
    throw FileError(folder, "is neither a library nor a folder of libraries; check the path");
  }
  std::ranges::sort(libraries);
  return libraries;
}

// In the order given, since the first to have a label wins.
std::vector<fs::path> FindLibraries(std::span<const fs::path> sources, const fs::path& target) {
  std::vector<fs::path> libraries;
  for (const fs::path& source : sources) {
    if (std::error_code absent; Library::Exists(source) && fs::equivalent(source, target, absent)) {
      throw UsageError(source.string() + " is the library itself; name only those to add to it");
    }
    for (const fs::path& library :
         Library::Exists(source) ? std::vector{source} : LibrariesIn(source, target)) {
      fs::path real = fs::canonical(library);
      if (std::ranges::count(libraries, real) == 0) libraries.push_back(std::move(real));
    }
  }
  return libraries;
}

// Shards know nothing of the library's objects, which a new model or a changed file leaves without
// vectors. Returns how many parts still wait.
std::size_t EmbedWhatWaits(Workspace& workspace, LibraryWriter& writer,
                           const MergeProgress& on_progress) {
  std::vector<WaitingFile> files = WaitingFiles(workspace.library());
  std::size_t waiting = 0;
  for (const WaitingFile& file : files) waiting += file.parts;
  std::erase_if(files, [](const WaitingFile& file) {
    std::error_code unreachable;
    return !fs::exists(file.path, unreachable);
  });
  if (files.empty()) return waiting;
  std::shared_ptr<const Encoder> encoder;
  try {
    encoder = workspace.encoder();
  } catch (const Error&) {
    return waiting;  // A merge needs no model; the indexing that follows says what is wrong.
  }
  const IndexOptions options{.on_progress = [&](const IndexProgress& progress) {
    on_progress(MergePhase::kParts, progress.done, progress.total);
  }};
  const auto model = [&]() -> const Encoder& { return *encoder; };
  return waiting - EmbedParts(writer, model, files, options).embedded;
}

}  // namespace

MergeReport Merge(const fs::path& target, const MergeRequest& request, WorkspaceOptions options,
                  const MergeProgress& on_progress) {
  auto merger = std::make_unique<Merger>(FindLibraries(request.sources, target), request.within);
  options.mode = OpenMode::kCreate;
  Workspace workspace(target, std::move(options));
  LibraryWriter writer(workspace.library());
  MergeReport report = merger->Into(writer, on_progress);
  merger.reset();  // The sources are free again while the index is built.
  UnhideLastCopies(workspace);
  report.waiting = EmbedWhatWaits(workspace, writer, on_progress);
  Collection::Prepare(writer);
  return report;
}

}  // namespace akin
