#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>
#include <vector>

namespace akin {

class Collection;

// Within the unit square.
struct MapPoint {
  float x = 0;
  float y = 0;
};

// A point for each of Collection::specimens, and how far the layout has come, from 0 to 1.
using ShowLayout = std::function<void(std::vector<MapPoint> points, double progress)>;

// Lays a collection out in the plane so that neighbours stay together. `show` gets the principal
// components at once, and then ever better layouts, until progress is 1 or a stop is requested.
// The same collection always gives the same layouts. Of more than `most_moved` images, a sample is
// laid out, and each of the others stands beside its nearest in that.
void LayOutMap(const Collection& collection, const ShowLayout& show,
               const std::stop_token& stop = {}, std::size_t most_moved = 100'000);

}  // namespace akin
