#pragma once

#include <vector>

#include "concepts/classify/head.h"

namespace akin {

struct TcavScore {
  float share = 0;        // Of the class's images whose score rises along the concept.
  float sensitivity = 0;  // The mean cosine of that rise, which is informative for a linear head.
  float p_value = 1;      // The share of random concepts that move the score as much, either way.
};

// Unit directions, each between two sets drawn from `pool` at random.
Matrix RandomConcepts(const Matrix& pool);

// For each row of `directions`, over images of the class `label`.
std::vector<TcavScore> Tcav(const Head& head, int label, const Matrix& images,
                            const Matrix& directions, const Matrix& random_concepts);

}  // namespace akin
