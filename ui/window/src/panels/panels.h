#pragma once

#include "widgets/ui.h"

// The panels that keep nothing of their own between frames.

namespace akin {

void DrawStartScreen(Ui& ui, const ImRect& area);

// On the left: the image, its region, the marks and the sliders.
void DrawQueryPane(Ui& ui, const ImRect& area);
void DrawSliders(Ui& ui);
void DrawBrushSize(Ui& ui, float width);

// On the right: one image's fields, and the counts of one field's values.
void DrawDetailsPane(Ui& ui, const ImRect& area);

// Above the grid: what it lists, and how; or what can be done with the selection.
void DrawGridHeader(Ui& ui, const ImRect& area);
// In its place, while there is a selection.
void DrawSelectionButtons(Ui& ui);

// Takes its place at the foot of `area`, during a search.
void DrawPathsNotTaken(Ui& ui, ImRect& area);

// The history, and the work under way.
void DrawStatusBar(Ui& ui, const ImRect& area);

}  // namespace akin
