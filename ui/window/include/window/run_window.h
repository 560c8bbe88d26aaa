#pragma once

#include <filesystem>
#include <vector>

#include "indexer/model/encoder.h"

namespace akin {

struct WindowOptions {
  // Opened if it exists or there are folders to index; otherwise the start screen shows.
  std::filesystem::path library;
  // Whether the user named `library`. If not, a folder chosen on the start screen gets a library of
  // its own among the user's data.
  bool library_named = false;
  std::vector<std::filesystem::path> folders;  // Indexed while the window is in use.
  Device device = Device::kAuto;
};

// Shows the window until it is closed, and returns the exit status. Call it on the main thread.
// Throws Error where there is no display; every later failure is shown in the window.
int RunWindow(const WindowOptions& options);

}  // namespace akin
