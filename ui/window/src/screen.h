#pragma once

#include <memory>
#include <vector>

#include "widgets/ui.h"

namespace akin {

// The whole window's drawing, whether or not there is a display. It owns the ImGui context.
class Screen {
 public:
  Screen();
  ~Screen();

  // Takes in the workers' replies, draws a frame into ImGui's draw data, and applies what was asked
  // for in it. Returns the seconds until another frame is due even if nothing happens; mostly, that
  // is never. `landmarks`, if given, receives what can be seen, the topmost last.
  double Frame(App& app, float screen_scale, std::vector<Landmark>* landmarks = nullptr);

 private:
  struct Panels;
  void DrawLibrary(Ui& ui, ImRect& area);
  void DrawResults(Ui& ui, ImRect& area);

  std::unique_ptr<Panels> panels_;
  int frames_owed_ = 2;
};

}  // namespace akin
