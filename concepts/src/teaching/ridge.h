#pragma once

#include "concepts/teaching/direction.h"

// The regression by which a concept is both fitted and tested.

namespace akin {

inline constexpr float kConceptRidge = 2;

inline Matrix CentredRows(const LabelledRows& examples) {
  return examples.rows.rowwise() - examples.rows.colwise().mean();
}

// 1 for a positive and 0 for a negative, less their mean.
inline Vector CentredSides(const LabelledRows& examples) {
  Vector sides(examples.rows.rows());
  for (Eigen::Index i = 0; i < sides.size(); ++i) sides[i] = examples.positive[i] ? 1 : 0;
  return sides.array() - sides.mean();
}

}  // namespace akin
