#pragma once

#include "widgets/ui.h"

namespace akin {

// Small tiles have no caption.
float CaptionHeight(float tile_side);

// Draws tiles in layers, so that a tile costs one draw call, for its picture.
class TileBatch {
 public:
  explicit TileBatch(Ui& ui);
  ~TileBatch();
  TileBatch(const TileBatch&) = delete;
  TileBatch& operator=(const TileBatch&) = delete;

  // True if the pointer is on it.
  bool Draw(SpecimenId specimen, const ImRect& cell);

 private:
  Ui& ui_;
  ImDrawListSplitter layers_;
};

// The items of the menu that a right click opens.
void DrawImageMenu(Ui& ui, const Result& image);

}  // namespace akin
