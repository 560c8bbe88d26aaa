#include "window/run_window.h"

#include "retrieval/base/error.h"

namespace akin {

int RunWindow(const WindowOptions& /*options*/) {
  throw Error("this build has no window yet; use the command line");
}

}  // namespace akin
