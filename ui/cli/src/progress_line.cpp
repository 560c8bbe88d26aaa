#include "progress_line.h"

#include <algorithm>
#include <cstdint>
#include <indicators/progress_bar.hpp>
#include <iostream>
#include <mutex>
#include <utility>

namespace akin {

namespace option = indicators::option;

struct ProgressLine::Bar {
  indicators::ProgressBar bar{option::BarWidth{14}, option::Fill{"="}, option::Lead{">"},
                              option::Stream{std::cerr}};
  std::mutex mutex;
  bool shown = false;
};

ProgressLine::ProgressLine() : bar_(std::make_unique<Bar>()) {}

ProgressLine::~ProgressLine() { Clear(); }

void ProgressLine::Show(double done, double total, const std::string& text) {
  static const bool on_terminal = termcolor::_internal::is_atty(std::cerr);
  if (!on_terminal) return;
  const std::scoped_lock lock(bar_->mutex);
  bar_->shown = true;
  bar_->bar.set_option(option::PostfixText{text + "\x1b[K"});
  std::cerr << "\x1b[?7l";  // In a narrow terminal, a line that wraps could not be redrawn.
  // At 100 the bar would finish its line and stay.
  bar_->bar.set_progress(total > 0 ? std::min<std::size_t>(99, 100 * done / total) : 0);
  std::cerr << "\x1b[?7h";
}

void ProgressLine::Clear() {
  const std::scoped_lock lock(bar_->mutex);
  if (std::exchange(bar_->shown, false)) std::cerr << "\r\x1b[K" << std::flush;
}

}  // namespace akin
