#pragma once

#include <vector>

#include "concepts/classify/head.h"
#include "concepts/classify/split.h"

namespace akin {

// Fits heads by weighted ridge regression, in closed form. One pass over the rows sums what each
// part contributes, so that a head for any fold, of either kind, costs only a factorisation.
class HeadFitter {
 public:
  // Without landmarks, only linear heads can be fitted.
  HeadFitter(const TrainingSet& set, const Split& split, Matrix landmarks);

  // From the parts that `held` sees.
  Head Fit(HeadKind kind, int held) const;

 private:
  struct Sums {
    Matrix squares;  // Features by features.
    Matrix targets;  // Classes by features.
  };

  Sums Sum(const TrainingSet& set, const RowList& rows) const;

  const Split& split_;
  Head shape_;
  Matrix landmark_penalty_;
  std::vector<Sums> sums_;
};

}  // namespace akin
