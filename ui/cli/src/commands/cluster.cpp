// akin merge, and akin index --slurm.

#include "commands/cluster.h"

#include <algorithm>
#include <format>
#include <iostream>

#include "commands/commands.h"
#include "retrieval/base/error.h"
#include "retrieval/base/shell.h"
#include "retrieval/base/text.h"
#include "workspace/merging.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

void RunMerge(Console& console, const MergeRequest& request) {
  const MergeReport report = Merge(
      console.LibraryFolder(), request, console.Options(),
      [&](MergePhase phase, std::size_t done, std::size_t total) {
        console.progress().Show(done, total,
                                std::format("{}/{} {}", done, total,
                                            phase == MergePhase::kRecords ? "files" : "vectors"));
      });
  console.WarnOfSkipped(report.skipped);
  if (report.kept > 0) {
    console.Warn(std::format("kept {} of the library's own, where a source had another",
                             CountOf(report.kept, "value")));
  }
  if (report.outdated > 0) {
    console.Warn(std::format("a source had earlier contents of {}; only its labels were taken",
                             CountOf(report.outdated, "file")));
  }
  if (report.waiting > 0) {
    console.Warn(std::format(
        "{} (tiles or objects) could not be embedded, and no search finds those; run `akin index` "
        "where the images and the model are at hand",
        CountOf(report.waiting, "part")));
  }
  console.Say({{"added", report.added},
               {"changed", report.changed},
               {"moved", report.moved},
               {"unchanged", report.unchanged},
               {"missing", report.missing},
               {"skipped", ToJson(report.skipped)},
               {"kept", report.kept},
               {"outdated", report.outdated},
               {"waiting", report.waiting}},
              std::format("{} added, {} changed, {} moved, {} unchanged, {} missing, {} skipped",
                          report.added, report.changed, report.moved, report.unchanged,
                          report.missing, report.skipped.size()));
}

void Show(Console& console, const SlurmJob& job, const std::string& after = "") {
  const std::vector<std::string> command = job.Command(after);
  console.Say({{"command", command}, {"script", job.script}}, "$ " + ShellLine(command));
  if (!console.json) std::cout << job.script << '\n';
}

}  // namespace

void AddSlurmOptions(Command& index, SlurmArguments& arguments) {
  SlurmRequest& request = arguments.request;
  index.Record(request.index_options)
      .Option("--slurm", "N", arguments.shards, "Submit N shards, and their merge, to Slurm")
      .Option("--sbatch", "OPTION", request.sbatch, "For both jobs, as --time=4:00:00; repeatable")
      .OneEachTime()
      .Verbatim()
      .Option("--merge-sbatch", "OPTION", request.merge_sbatch, "The same for the merge alone")
      .OneEachTime()
      .Verbatim()
      .Flag("--dry-run", arguments.dry_run, "Print the jobs, and submit nothing");
}

bool RunOnSlurm(Console& console, const SlurmArguments& arguments, const IndexOptions& options,
                const ModelChoice& choice) {
  SlurmRequest request = arguments.request;
  if (!arguments.shards) {
    if (!arguments.dry_run && request.sbatch.empty() && request.merge_sbatch.empty()) return false;
    throw UsageError("--sbatch, --merge-sbatch and --dry-run go with --slurm N");
  }
  if (std::ranges::count(request.index_options, "--shard") > 0) {
    throw UsageError("--slurm makes every shard; leave out --shard");
  }
  request.program = fs::read_symlink("/proc/self/exe");  // Slurm runs on Linux.
  request.library = console.LibraryFolder();
  request.shards = *arguments.shards;
  request.folders = options.folders;
  request.choice = choice;
  if (arguments.dry_run) {
    const SlurmPlan plan = PlanSlurmJobs(request);
    Show(console, plan.index);
    Show(console, plan.merge, "INDEX_JOB");
    return true;
  }
  const auto [folder, index_job, merge_job] = SubmitSlurmJobs(request, console.Options());
  console.Say({{"index_job", index_job}, {"merge_job", merge_job}, {"shards", folder.string()}},
              std::format("job {} indexes {}, and job {} then merges; their logs will be in {}",
                          index_job, CountOf(request.shards, "shard"), merge_job, folder.string()));
  return true;
}

void AddMergeCommand(Command& akin) {
  auto [merge, request] =
      akin.Add("merge", "Add shards or other libraries to the library", RunMerge);
  merge.Required("SOURCE", "", request.sources, "Libraries, or folders of them")
      .Option("--within", "FOLDER", request.within, "Only the images in this folder; repeatable")
      .OneEachTime()
      .RunsModel();
}

}  // namespace akin
