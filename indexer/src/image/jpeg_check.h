#pragma once

#include "image/input.h"

namespace akin {

// libjpeg only warns, both of a stray byte and of half a picture gone. This tells the two apart,
// and throws FileError if any of the picture is lost.
void CheckJpeg(const ImageInput& input);

}  // namespace akin
