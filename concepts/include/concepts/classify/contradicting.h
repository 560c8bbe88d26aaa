#pragma once

#include <cstddef>
#include <vector>

#include "concepts/classify/split.h"

namespace akin {

// For each of `rows`, up to `count` of `among` that have another label, the most similar first.
std::vector<RowList> NearestContradicting(const TrainingSet& set, const RowList& rows,
                                          const RowList& among, std::size_t count);

}  // namespace akin
