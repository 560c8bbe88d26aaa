#pragma once

#include "retrieval/base/geometry.h"

namespace akin {

constexpr int kMostPatches = 256;

// Patches across and down: of a few grids, the one that distorts an image of this size least.
Size PatchGrid(Size image);

}  // namespace akin
