#pragma once

#include "panels/filter_box.h"

namespace akin {

void DrawTopBar(Ui& ui, const ImRect& area, FilterBox& filter);

}  // namespace akin
