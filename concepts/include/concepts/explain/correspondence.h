#pragma once

#include <vector>

#include "retrieval/search/algebra.h"

namespace akin {

struct SegmentPair {
  int query = 0;
  int match = 0;
  float similarity = 0;
};

// Pairs the segments of two images, each at most once and the most alike first, for as long as they
// are at least half as alike as the best pair. The shares say how much of each image a segment is;
// one with none takes no part.
std::vector<SegmentPair> PairSegments(const Matrix& query, const Vector& query_shares,
                                      const Matrix& match, const Vector& match_shares,
                                      std::size_t most);

}  // namespace akin
