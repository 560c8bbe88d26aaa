#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace akin {

// Ward's agglomerative clustering of `count` points, from the matrix of their squared distances,
// which it overwrites. Gives each point's cluster; clusters are numbered by their first points.
std::vector<std::uint8_t> WardClusters(std::span<float> distances, int count, int clusters);

}  // namespace akin
