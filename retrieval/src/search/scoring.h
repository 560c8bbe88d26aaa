#pragma once

#include <vector>

#include "retrieval/search/ranking.h"

namespace akin {

// What images are scored by: their whole vector along `whole`, plus, unless `part` is empty, their
// best segment along `part`.
struct Aim {
  Vector whole;
  Vector part;
};

// The best `count` of the images that a request allows, best first.
std::vector<Hit> Best(const Collection& collection, const Request& request, const Aim& aim,
                      std::size_t count);

// The same, of hits that have their scores already.
std::vector<Hit> Cut(std::vector<Hit> hits, const Request& request, std::size_t count);

}  // namespace akin
