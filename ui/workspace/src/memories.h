#pragma once

#include <condition_variable>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <set>
#include <string>

#include "retrieval/store/library.h"

namespace akin {

// Answers by key and version, of which the least recently used are forgotten. Safe on several
// threads: while one makes a key's answer, the others that want it wait.
class Memories {
 public:
  using Make = std::function<std::shared_ptr<const void>()>;

  explicit Memories(std::size_t capacity) : capacity_(capacity) {}

  std::shared_ptr<const void> Recall(const std::string& key, const Revision& version,
                                     const Make& make);

  // The answer that is held, of whatever version; null if there is none.
  std::shared_ptr<const void> Latest(const std::string& key);

 private:
  struct Memory {
    std::string key;
    Revision version;
    std::shared_ptr<const void> value;
  };

  std::size_t capacity_;
  std::mutex mutex_;
  std::condition_variable made_;
  std::set<std::string> making_;
  std::list<Memory> memories_;  // The latest used first.
};

}  // namespace akin
