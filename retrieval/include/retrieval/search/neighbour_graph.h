#pragma once

#include <cstddef>
#include <cstdint>
#include <stop_token>
#include <vector>

#include "retrieval/search/algebra.h"

namespace akin {

struct GraphEdge {
  std::uint32_t from = 0;  // Rows.
  std::uint32_t to = 0;
  std::uint32_t rank = 0;  // 0 where `to` is the nearest row to `from`.
};

// Joins each of some unit rows to up to `count` others that are nearest to it: exactly for a few
// thousand rows, and approximately beyond. Once stopped, it returns the edges found so far.
std::vector<GraphEdge> NeighbourGraph(const Matrix& rows, std::size_t count,
                                      const std::stop_token& stop = {});

// For each query, the row that is nearest or nearly so; row 0 for those left when it is stopped.
std::vector<std::uint32_t> NearestRowOfEach(const Matrix& queries, const Matrix& rows,
                                            const std::stop_token& stop = {});

}  // namespace akin
