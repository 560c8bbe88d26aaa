#include "jobs/watcher.h"

#include <chrono>

#include "retrieval/base/error.h"

namespace akin {
namespace {

constexpr std::chrono::milliseconds kInterval{400};

// Listing a library's images again takes longer the more there are, and must not slow its indexing.
constexpr std::size_t kImagesPerExtraMillisecond = 100;

}  // namespace

Watcher::Watcher(std::shared_ptr<Workspace> workspace, Revision seen,
                 std::function<void(Revision)> changed)
    : thread_([this, workspace = std::move(workspace), seen,
               changed = std::move(changed)](const std::stop_token& stop) mutable {
        std::chrono::milliseconds pause = kInterval;
        std::unique_lock lock(mutex_);
        while (!never_.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); })) {
          pause = kInterval;
          try {
            const Revision now = workspace->library().revision();
            if (now == seen) continue;
            const bool indexed = now.specimens != seen.specimens;
            changed(seen = now);
            if (!indexed) continue;
            pause += std::chrono::milliseconds(workspace->library().Count().present /
                                               kImagesPerExtraMillisecond);
          } catch (const Error&) {
            continue;  // The user's next request meets the same fault, and reports it.
          }
        }
      }) {}

}  // namespace akin
