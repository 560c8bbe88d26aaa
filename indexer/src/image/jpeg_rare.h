#pragma once

#include "image/input.h"
#include "image/vips.h"

namespace akin {

// True for the kinds of JPEG that libvips refuses or misreads, and that medical and scientific
// instruments write: lossless, or deeper than 8 bits.
bool IsRareJpeg(const ImageInput& input);

// The samples of such a file, all in memory.
vips::VImage ReadRareJpeg(const ImageInput& input);

}  // namespace akin
