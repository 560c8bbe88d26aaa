#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace akin {

// What a background thread wants done on the drawing thread.
using Reply = std::function<void()>;

class Mailbox {
 public:
  // `wake` is called on the posting thread, and ends the drawing thread's sleep.
  explicit Mailbox(std::function<void()> wake) : wake_(std::move(wake)) {}

  void Post(Reply reply);

  // Runs the replies that have arrived, in order. False if there were none.
  bool Deliver();

 private:
  std::function<void()> wake_;
  std::mutex mutex_;
  std::vector<Reply> replies_;
};

// A thread that does its jobs in order. Its methods belong to the drawing thread.
class Worker {
 public:
  explicit Worker(Mailbox& mailbox);
  ~Worker();  // Finishes the jobs that were posted.

  // The job's reply, or else `failed` with what it threw, comes back through the mailbox.
  void Post(std::function<Reply()> job, std::function<void(const std::string&)> failed);

  // Lets go of a value on this thread, because freeing it may take long or touch the disk.
  void Discard(std::shared_ptr<const void> value);

  // Whether the reply of any job is still to be delivered.
  bool busy() const { return unanswered_ > 0; }

 private:
  void Enqueue(std::function<void()> task);
  void Run();

  Mailbox& mailbox_;
  int unanswered_ = 0;
  std::mutex mutex_;
  std::condition_variable posted_;
  std::deque<std::function<void()>> tasks_;
  bool closing_ = false;
  std::thread thread_;
};

}  // namespace akin
