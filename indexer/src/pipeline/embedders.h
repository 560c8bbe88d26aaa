#pragma once

#include <chrono>
#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <set>
#include <thread>
#include <vector>

#include "indexer/pipeline/index_folders.h"
#include "pipeline/batcher.h"
#include "pipeline/meter.h"

namespace akin {

// Threads that each read, decode and embed. On a processor there is one a core, with no
// hand-over between stages. With a GPU, those that wait for it leave their cores to the others.
class Embedders {
 public:
  // Adds one job to a batcher, under its number.
  using Job = std::function<void(Batcher&, std::size_t number)>;

  // Starts at once, and stops when it is destroyed. The references must outlive it.
  Embedders(std::size_t jobs, const Encoder& encoder, EncoderInfo stored_as,
            const IndexOptions& options, Job job);
  ~Embedders();

  // Reports progress and hands the outcomes to `commit`, which tells whether it stored anything,
  // until every thread has ended. Throws what ended one, if anything did.
  void Drain(ProgressMeter& meter, const std::function<bool(std::vector<FileOutcome>)>& commit);

  // The work finished so far, taken or not.
  std::size_t done() const;

 private:
  // Outcomes not yet taken, in the order of the jobs. Those that overtook an earlier job wait
  // for it unless it takes very long, so that the library's order seldom depends on timing.
  std::vector<FileOutcome> Take();

  std::optional<std::size_t> Claim();
  void Finish(std::size_t job, FileOutcome outcome);
  void Run();

  const std::size_t jobs_;
  const Job job_;
  const Encoder& encoder_;
  const EncoderInfo stored_as_;
  const IndexOptions& options_;
  const std::size_t most_waiting_;
  std::stop_source stop_;
  std::stop_callback<std::function<void()>> on_stop_;

  mutable std::mutex mutex_;  // Guards the rest.
  std::condition_variable_any changed_;
  std::size_t next_ = 0;
  std::size_t done_ = 0;
  std::size_t running_ = 0;
  std::size_t waiting_images_ = 0;
  std::set<std::size_t> in_flight_;
  std::map<std::size_t, FileOutcome> finished_;
  std::chrono::steady_clock::time_point taken_ = std::chrono::steady_clock::now();
  std::exception_ptr failure_;
  std::vector<std::jthread> threads_;  // Last, so that they end first.
};

}  // namespace akin
