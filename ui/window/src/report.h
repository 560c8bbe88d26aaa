#pragma once

#include <filesystem>
#include <vector>

#include "jobs/worker.h"
#include "widgets/ui.h"

namespace akin {

// Keeps a file up to date with what the window shows, for the scripts that drive it: the journeys,
// the benchmark and the pictures in the docs. docs/window.md describes the file.
class ScreenReport {
 public:
  explicit ScreenReport(std::filesystem::path file);

  // After each frame. `last` says that the window sleeps after it.
  void Add(const App& app, const std::vector<Landmark>& landmarks, bool last, double work_ms);

 private:
  std::filesystem::path file_;
  std::vector<float> work_ms_;
  std::vector<float> listing_ms_;
  std::weak_ptr<const void> listing_;
  int fences_ = 0;
  Mailbox mailbox_;
  Worker writer_;
};

}  // namespace akin
