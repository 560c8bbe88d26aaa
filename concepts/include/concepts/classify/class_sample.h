#pragma once

#include <cstddef>
#include <vector>

#include "concepts/classify/split.h"

namespace akin {

// All of `rows` if they are no more than `most`. Otherwise nearly that many, in rising order and
// the same on every run: a few of each class, so that none is lost, and the rest in proportion.
RowList SampleByClass(const std::vector<int>& labels, RowList rows, std::size_t most);

}  // namespace akin
