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
#include "pipeline/territory.h"

namespace akin {

// Threads that each read, decode and embed whole files. On a processor there is one a core, with no
// hand-over between stages. With a GPU, those that wait for it leave their cores to the others.
class Embedders {
 public:
  // Starts at once, and stops when it is destroyed. The references must outlive it.
  Embedders(std::vector<FileUpdate> files, const Territory& territory, const Encoder& encoder,
            const EncoderInfo& stored_as, const IndexOptions& options);
  ~Embedders();

  // Waits for at most `time`. False once every thread has ended.
  bool Wait(std::chrono::milliseconds time);

  // Files finished so far, taken or not.
  std::size_t done() const;

  // Whether the threads wait for their outcomes to be taken.
  bool full() const;

  // Outcomes not yet taken, in the order of the files. Those that overtook an earlier file wait
  // for it until nothing else is left, so that the library's order seldom depends on timing.
  std::vector<FileOutcome> Take();

  // Throws what ended a thread, if anything did.
  void Rethrow() const;

 private:
  std::optional<std::size_t> Claim();
  void Finish(std::size_t file, FileOutcome outcome);
  void Run();

  std::vector<FileUpdate> files_;
  const Territory& territory_;
  const Encoder& encoder_;
  const EncoderInfo stored_as_;
  const IndexOptions& options_;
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
  std::exception_ptr failure_;
  std::vector<std::jthread> threads_;  // Last, so that they end first.
};

}  // namespace akin
