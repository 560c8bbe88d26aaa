#include "jobs/worker.h"

#include <exception>
#include <utility>

namespace akin {

void Mailbox::Post(Reply reply) {
  {
    const std::scoped_lock lock(mutex_);
    replies_.push_back(std::move(reply));
  }
  wake_();
}

bool Mailbox::Deliver() {
  std::vector<Reply> replies;
  {
    const std::scoped_lock lock(mutex_);
    replies.swap(replies_);
  }
  for (const Reply& reply : replies) reply();
  return !replies.empty();
}

Worker::Worker(Mailbox& mailbox) : mailbox_(mailbox), thread_([this] { Run(); }) {}

Worker::~Worker() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  posted_.notify_one();
  thread_.join();
}

void Worker::Post(std::function<Reply()> job, std::function<void(const std::string&)> failed) {
  ++unanswered_;
  Enqueue([this, job = std::move(job), failed = std::move(failed)] {
    Reply reply;
    try {
      reply = job();
    } catch (const std::exception& error) {
      reply = [failed, message = std::string(error.what())] { failed(message); };
    }
    mailbox_.Post([this, reply = std::move(reply)] {
      --unanswered_;
      if (reply) reply();
    });
  });
}

void Worker::Discard(std::shared_ptr<const void> value) {
  Enqueue([value = std::move(value)] {});
}

void Worker::Enqueue(std::function<void()> task) {
  {
    const std::scoped_lock lock(mutex_);
    tasks_.push_back(std::move(task));
  }
  posted_.notify_one();
}

void Worker::Run() {
  while (true) {
    std::unique_lock lock(mutex_);
    posted_.wait(lock, [this] { return closing_ || !tasks_.empty(); });
    if (tasks_.empty()) return;
    const std::function<void()> task = std::move(tasks_.front());
    tasks_.pop_front();
    lock.unlock();
    task();
  }
}

}  // namespace akin
