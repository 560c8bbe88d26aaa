#include "memories.h"

#include <algorithm>
#include <exception>

namespace akin {

std::shared_ptr<const void> Memories::Recall(const std::string& key, const Revision& version,
                                             const Make& make) {
  std::unique_lock lock(mutex_);
  made_.wait(lock, [&] { return !making_.contains(key); });
  const auto found = std::ranges::find(memories_, key, &Memory::key);
  if (found != memories_.end() && found->version == version) {
    memories_.splice(memories_.begin(), memories_, found);
    return found->value;
  }
  making_.insert(key);
  lock.unlock();
  std::shared_ptr<const void> value;
  std::exception_ptr failure;
  try {
    value = make();
  } catch (...) {
    failure = std::current_exception();
  }
  lock.lock();
  making_.erase(key);
  made_.notify_all();
  if (failure) std::rethrow_exception(failure);
  memories_.remove_if([&](const Memory& memory) { return memory.key == key; });
  memories_.push_front({key, version, value});
  if (memories_.size() > capacity_) memories_.pop_back();
  return value;
}

std::shared_ptr<const void> Memories::Latest(const std::string& key) {
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find(memories_, key, &Memory::key);
  return found == memories_.end() ? nullptr : found->value;
}

}  // namespace akin
