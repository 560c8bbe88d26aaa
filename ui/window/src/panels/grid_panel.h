#pragma once

#include "widgets/ui.h"

namespace akin {

// The listing as tiles. Only those in view cost anything.
class GridPanel {
 public:
  void Draw(Ui& ui, const ImRect& area);

 private:
  struct Layout;
  void DrawTiles(Ui& ui, const ImRect& area);
  void Scroll(Ui& ui, const Layout& layout);
  void DrawScrollbar(const ImRect& box, const Layout& layout);

  // In rows, as doubles: ImGui's own scrolling is in floats, too coarse for a million pixels.
  double row_ = 0;
  double target_row_ = 0;
  std::size_t columns_ = 1;
  std::optional<std::size_t> reported_top_;
  int jumps_ = -1;
  int moves_ = 0;
  ImVec2 pointer_;
  Result menu_image_;
};

}  // namespace akin
