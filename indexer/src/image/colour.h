#pragma once

#include "image/page.h"

namespace akin {

// One level of a page as three bands of 8-bit sRGB, on white where it is transparent. Deep samples
// get the same range at every level, and so in every crop.
vips::VImage OpenAsSrgb(const ImagePage& page, const PageLevel& level);

}  // namespace akin
