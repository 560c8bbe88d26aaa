#pragma once

#include <vector>

#include "retrieval/search/ranking.h"

namespace akin {

// The `count` of the hits whose label would teach the most: those whose side is in doubt, that
// stand for many of the others, and that repeat neither a `labelled` row nor each other. `boundary`
// is the score at which the side is least clear.
std::vector<Hit> MostInformative(const Collection& collection, std::vector<Hit> hits,
                                 const Matrix& labelled, float boundary, std::size_t count);

}  // namespace akin
