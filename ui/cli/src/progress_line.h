#pragma once

#include <memory>
#include <string>

namespace akin {

// A progress bar on standard error, where that is a terminal. Safe on any thread.
class ProgressLine {
 public:
  ProgressLine();
  ~ProgressLine();

  // `total` is 0 where it is not known.
  void Show(double done, double total, const std::string& text);
  void Clear();

 private:
  struct Bar;
  std::unique_ptr<Bar> bar_;
};

}  // namespace akin
