#pragma once

#include <optional>

#include "image/vips.h"

namespace akin {

// The sample values to show as black and as white.
struct SampleRange {
  double black = 0;
  double white = 255;
};

// The range in which a person would look at samples of more than 8 bits. Reads all of `colours`.
SampleRange FindSampleRange(const vips::VImage& colours, std::optional<double> no_data);

}  // namespace akin
