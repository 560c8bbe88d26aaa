#include "workspace/submitting.h"

#include <algorithm>
#include <format>
#include <set>

#include "retrieval/base/error.h"
#include "retrieval/base/files.h"
#include "retrieval/base/shell.h"
#include "retrieval/store/commit.h"
#include "retrieval/store/shard.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

// Nothing of the user's stands in a #SBATCH line, which has quoting rules of its own.
constexpr const char* kScript = R"(#!/bin/sh
{}
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=4
#SBATCH --requeue
#SBATCH --open-mode=append
export OMP_NUM_THREADS="$SLURM_CPUS_PER_TASK"
{} || exit
exec {}
)";

std::string Script(std::string_view directives, const std::string& command) {
  const std::string enter = ShellLine({"cd", fs::current_path().string()});
  return std::vformat(kScript, std::make_format_args(directives, enter, command));
}

// As a library would have it for a root, though it need not exist.
fs::path ResolvedFolder(const fs::path& path) {
  const auto real = fs::weakly_canonical(fs::absolute(path));
  return real.has_filename() ? real : real.parent_path();
}

std::set<fs::path> FoldersOf(const SlurmRequest& request) {
  std::set<fs::path> folders;
  for (const fs::path& folder : request.folders) folders.insert(ResolvedFolder(folder));
  if ((folders.empty() || request.choice.replace) && Library::Exists(request.library)) {
    for (const Root& root : Library(request.library).Roots()) folders.insert(root.path);
  }
  if (folders.empty()) throw UsageError("the library has no folders yet; name one to index");
  for (const fs::path& folder : folders) {
    if (std::error_code unreachable; !fs::exists(folder, unreachable)) {
      throw FileError(folder, "is not there; check the path, or name the folders to index");
    }
  }
  return folders;
}

// Slurm reads a % in the name of a log as a pattern, and in a folder's name too.
std::string LogOption(const fs::path& folder, std::string_view pattern) {
  std::string option = "--output=";
  for (const char c : (folder / "").string()) option.append(c == '%' ? 2 : 1, c);
  return option.append(pattern);
}

void RequireSameSplit(const fs::path& folder, std::size_t count) {
  if (!Library::Exists(folder / "1")) return;
  const auto first = ReadShard(Library(folder / "1"));
  if (!first || first->count == count) return;
  throw FileError(folder, std::format("holds {0} shards already; go on with --slurm {0}, or delete "
                                      "this folder to split the work anew",
                                      first->count));
}

// Before anything changes, since the merge of tasks that still run needs the other shards finished.
void RequireIdle(const fs::path& folder, std::size_t count) {
  for (std::size_t number = 1; number <= count; ++number) {
    const fs::path place = folder / std::to_string(number);
    if (!Library::Exists(place)) continue;
    Library shard(place);
    const LibraryWriter lock(shard);
  }
}

// Each shard starts out with the library's encoder, options and roots. It counts as unfinished
// from now on, so that a task that never runs cannot pass an earlier run off as its own.
void PrepareShards(const SlurmRequest& request, const fs::path& folder, WorkspaceOptions options) {
  options.mode = OpenMode::kCreate;
  options.device = Device::kCpu;  // The login node need not have the compute nodes' GPU.
  Workspace workspace(request.library, std::move(options));
  const Library& library = workspace.library();
  if (ReadShard(library)) throw FileError(library.folder(), "is a shard; name another --library");
  LibraryWriter writer(workspace.library());
  ChooseEncoder(workspace, writer, request.choice);
  workspace.encoder();  // Fetches it now: compute nodes often have no network.
  std::vector<fs::path> roots;
  for (const fs::path& named : FoldersOf(request)) roots.push_back(writer.AddRoot(named).path);
  const EncoderInfo encoder = library.encoder().value();
  const auto settings = SharedSettings(library);

  for (std::size_t number = 1; number <= request.shards; ++number) {
    Library shard(folder / std::to_string(number), OpenMode::kCreate);
    LibraryWriter shard_writer(shard);
    InOneCommit(shard, [&] {
      BecomeShard(shard, {number, request.shards});
      SetShardFinished(shard, false);
      shard_writer.UseEncoder(encoder, /*replace=*/true);
      for (const fs::path& root : roots) shard_writer.AddRoot(root);
      for (const auto& [key, value] : settings) shard.SetSetting(key, value);
    });
  }
}

// sbatch prints the job's number, and after a semicolon the cluster's name.
std::string Submit(const SlurmJob& job, const std::string& after = "") {
  WriteFile(job.file, job.script);
  const std::string answer = RunProgram(job.Command(after));
  std::string number = answer.substr(0, answer.find_first_not_of("0123456789"));
  if (number.empty()) throw Error("sbatch gave no job number; leave out --test-only and the like");
  return number;
}

}  // namespace

std::vector<std::string> SlurmJob::Command(const std::string& after) const {
  std::vector<std::string> command{"sbatch", "--parsable"};
  command.insert(command.end(), options.begin(), options.end());
  // However it ended: the merge then names the shards that failed, where it would wait for ever.
  if (!after.empty()) command.push_back("--dependency=afterany:" + after);
  command.push_back(file.string());
  return command;
}

SlurmPlan PlanSlurmJobs(const SlurmRequest& request) {
  if (request.shards < 1 || request.shards > kMostShards) {
    throw UsageError(std::format("--slurm is the number of shards, from 1 to {}", kMostShards));
  }
  const std::string program = request.program.string();
  const fs::path library = ResolvedFolder(request.library);
  const fs::path folder = library.string() + ".shards";
  RequireSameSplit(folder, request.shards);

  std::vector<std::string> index{program, "index"};
  std::vector<std::string> merge{program, "merge", folder.string(), "--library", library.string()};
  for (const fs::path& named : FoldersOf(request)) {
    index.push_back(named.string());
    // What the shards hold of other folders is as old as the run that named those.
    merge.insert(merge.end(), {"--within", named.string()});
  }
  index.insert(index.end(), request.index_options.begin(), request.index_options.end());
  const std::string task =
      std::format(R"({0} --shard "$SLURM_ARRAY_TASK_ID/{1}" --library {2}/"$SLURM_ARRAY_TASK_ID")",
                  ShellLine(index), request.shards, ShellLine({folder.string()}));

  SlurmPlan plan{
      folder,
      {folder / "index.sh",
       Script(std::format("#SBATCH --job-name=akin-index\n#SBATCH --array=1-{}", request.shards),
              task),
       {LogOption(folder, "%a.log")}},
      {folder / "merge.sh",
       Script("#SBATCH --job-name=akin-merge", ShellLine(merge)),
       {LogOption(folder, "merge.log")}}};
  for (const std::string& option : request.sbatch) {
    plan.index.options.push_back(option);
    // As in --array=1-100%10, which runs ten tasks at a time.
    if (!option.starts_with("--array") && !option.starts_with("-a")) {
      plan.merge.options.push_back(option);
    }
  }
  std::ranges::copy(request.merge_sbatch, std::back_inserter(plan.merge.options));
  for (const std::string& option : plan.merge.options) {
    if (option.starts_with('-')) continue;  // sbatch would take anything else for the script.
    throw UsageError(
        std::format("'{}' is not an option of sbatch; write each as one word, as in "
                    "--sbatch --time=2:00:00",
                    option));
  }
  return plan;
}

SlurmReceipt SubmitSlurmJobs(const SlurmRequest& request, WorkspaceOptions options) {
  const SlurmPlan plan = PlanSlurmJobs(request);
  RunProgram({"sbatch", "--version"});  // So that a machine without Slurm is left as it was.
  RequireIdle(plan.folder, request.shards);
  PrepareShards(request, plan.folder, std::move(options));
  const std::string index_job = Submit(plan.index);
  try {
    return {plan.folder, index_job, Submit(plan.merge, index_job)};
  } catch (const Error& error) {
    throw Error(
        std::format("job {} indexes, but the merge was not submitted ({}); run {} once that "
                    "job has ended",
                    index_job, error.what(), ShellLine({"sh", plan.merge.file.string()})));
  }
}

}  // namespace akin
