#pragma once

#include <cstdint>
#include <vector>

#include "retrieval/base/geometry.h"

namespace akin {

// Upright 8-bit sRGB pixels, row by row, three bytes each.
struct Image {
  Size size;
  std::vector<std::uint8_t> rgb;
};

}  // namespace akin
