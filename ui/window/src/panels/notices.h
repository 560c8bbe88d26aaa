#pragma once

#include "widgets/ui.h"

namespace akin {

// Messages, stacked at the foot of an area. Good news leaves by itself.
class NoticeStack {
 public:
  void Draw(Ui& ui, const ImRect& area);

 private:
  int timed_ = 0;  // The notice whose time is running.
  double since_ = 0;
};

// Takes its place at the top of `area` while the search, or the library, cannot be read.
void DrawFailure(Ui& ui, ImRect& area);

}  // namespace akin
