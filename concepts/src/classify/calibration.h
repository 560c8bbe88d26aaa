#pragma once

#include <vector>

#include "retrieval/search/algebra.h"

namespace akin {

struct Calibration {
  Vector gains;  // Multiply each class's score.
  float sharpness = 1;
  double loss = 0;  // Brier's, weighted, which a few wrong labels cannot dominate.
};

// From held-out scores, a row an image.
Calibration CalibrateScores(const Matrix& scores, const std::vector<int>& labels,
                            const std::vector<float>& weights);

}  // namespace akin
