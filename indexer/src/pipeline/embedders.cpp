#include "pipeline/embedders.h"

#include <algorithm>

#include "retrieval/base/cores.h"

namespace akin {
namespace {

std::size_t ThreadsFor(const Encoder& encoder) {
  const std::size_t cores = CoreCount();
  return encoder.BatchSize() > 1 ? cores + cores / 2 + 1 : cores;
}

// A thousand images' vectors and thumbnails are about 40 MB. Outcomes are taken in order, so about
// as many wait for an earlier one as the threads hold, and a GPU's must not stop for a commit.
std::size_t MostWaiting(const Encoder& encoder) {
  return std::max<std::size_t>(1000, 4 * ThreadsFor(encoder) * encoder.BatchSize());
}

std::size_t ImagesIn(const FileOutcome& outcome) {
  constexpr std::size_t kSlideAsImages = 50;
  return outcome.slide ? kSlideAsImages : outcome.update.specimens.size();
}

}  // namespace

Embedders::Embedders(std::size_t jobs, const Encoder& encoder, EncoderInfo stored_as,
                     const IndexOptions& options, Job job)
    : jobs_(jobs),
      job_(std::move(job)),
      encoder_(encoder),
      stored_as_(std::move(stored_as)),
      options_(options),
      most_waiting_(MostWaiting(encoder)),
      on_stop_(options.stop, [this] { stop_.request_stop(); }) {
  const std::size_t count = std::min(jobs, ThreadsFor(encoder));
  running_ = count;
  for (std::size_t i = 0; i < count; ++i) threads_.emplace_back([this] { Run(); });
}

Embedders::~Embedders() { stop_.request_stop(); }

void Embedders::Run() {
  const auto proceed = [this] { return WaitWhilePaused(options_, stop_.get_token()); };
  std::exception_ptr failure;
  try {
    Batcher batcher(encoder_, stored_as_, proceed, [this](std::size_t job, FileOutcome outcome) {
      Finish(job, std::move(outcome));
    });
    while (const auto job = proceed() ? Claim() : std::nullopt) job_(batcher, *job);
    batcher.Flush();
  } catch (...) {
    failure = std::current_exception();
    stop_.request_stop();
  }
  const std::scoped_lock lock(mutex_);
  if (!failure_) failure_ = failure;
  --running_;
  changed_.notify_all();
}

std::optional<std::size_t> Embedders::Claim() {
  std::unique_lock lock(mutex_);
  const bool room =
      changed_.wait(lock, stop_.get_token(), [this] { return waiting_images_ < most_waiting_; });
  if (!room || next_ == jobs_) return std::nullopt;
  in_flight_.insert(next_);
  return next_++;
}

void Embedders::Finish(std::size_t job, FileOutcome outcome) {
  const std::scoped_lock lock(mutex_);
  waiting_images_ += ImagesIn(outcome);
  done_ += outcome.work;
  finished_.emplace(job, std::move(outcome));
  in_flight_.erase(job);
  if (waiting_images_ >= most_waiting_) changed_.notify_all();
}

void Embedders::Drain(ProgressMeter& meter,
                      const std::function<bool(std::vector<FileOutcome>)>& commit) {
  using std::chrono::steady_clock;
  // The first images are committed soon, for the window to show; later ones once a second.
  std::chrono::milliseconds interval = kProgressInterval;
  steady_clock::time_point due = steady_clock::now();
  for (bool running = true; running;) {
    std::unique_lock lock(mutex_);
    const bool urgent = changed_.wait_for(lock, kProgressInterval, [this] {
      return running_ == 0 || waiting_images_ >= most_waiting_;
    });
    running = running_ > 0;
    lock.unlock();
    if (urgent || steady_clock::now() >= due) {
      if (commit(Take())) interval = std::min(2 * interval, std::chrono::milliseconds(1000));
      due = steady_clock::now() + interval;
    }
    meter.Advance(done());
  }
  if (failure_) std::rethrow_exception(failure_);
}

std::size_t Embedders::done() const {
  const std::scoped_lock lock(mutex_);
  return done_;
}

std::vector<FileOutcome> Embedders::Take() {
  const std::scoped_lock lock(mutex_);
  auto end = running_ == 0 || in_flight_.empty() ? finished_.end()
                                                 : finished_.lower_bound(*in_flight_.begin());
  constexpr std::chrono::seconds kPatience{10};
  const auto now = std::chrono::steady_clock::now();
  if (end == finished_.begin() && (now - taken_ > kPatience || waiting_images_ >= most_waiting_)) {
    end = finished_.end();
  }
  if (end != finished_.begin()) taken_ = now;
  std::vector<FileOutcome> outcomes;
  for (auto at = finished_.begin(); at != end; at = finished_.erase(at)) {
    waiting_images_ -= ImagesIn(at->second);
    outcomes.push_back(std::move(at->second));
  }
  changed_.notify_all();
  return outcomes;
}

}  // namespace akin
