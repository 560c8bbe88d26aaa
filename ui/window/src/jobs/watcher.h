#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>

#include "workspace/workspace.h"

namespace akin {

// Notices what any process commits to a library, so that the drawing thread can sleep.
class Watcher {
 public:
  // `changed` is called on the watcher's own thread.
  Watcher(std::shared_ptr<Workspace> workspace, Revision seen,
          std::function<void(Revision)> changed);

 private:
  std::mutex mutex_;
  std::condition_variable_any never_;
  std::jthread thread_;
};

}  // namespace akin
