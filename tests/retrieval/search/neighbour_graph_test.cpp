#include "retrieval/search/neighbour_graph.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

namespace akin {
namespace {

// Evenly round a circle, where each row's nearest are known to be the ones beside it.
Matrix Circle(int count) {
  Matrix rows(count, 2);
  for (int i = 0; i < count; ++i) {
    rows(i, 0) = static_cast<float>(std::cos(2 * std::numbers::pi * i / count));
    rows(i, 1) = static_cast<float>(std::sin(2 * std::numbers::pi * i / count));
  }
  return rows;
}

int StepsApart(const GraphEdge& edge, int count) {
  const int steps = std::abs(static_cast<int>(edge.from) - static_cast<int>(edge.to));
  return std::min(steps, count - steps);
}

TEST(NeighbourGraph, JoinsEachRowToItsNearestInOrder) {
  const std::vector<GraphEdge> edges = NeighbourGraph(Circle(50), 4);
  ASSERT_EQ(edges.size(), 50 * 4);
  for (const GraphEdge& edge : edges) EXPECT_EQ(StepsApart(edge, 50), edge.rank / 2 + 1);
}

TEST(NeighbourGraph, StaysCloseWhereItApproximates) {
  constexpr int kCount = 7000;
  const std::vector<GraphEdge> edges = NeighbourGraph(Circle(kCount), 6);
  ASSERT_EQ(edges.size(), kCount * 6);
  for (const GraphEdge& edge : edges) ASSERT_LE(StepsApart(edge, kCount), 4);
}

TEST(NeighbourGraph, GivesFewerEdgesWhereThereAreFewerRows) {
  EXPECT_EQ(NeighbourGraph(Circle(3), 10).size(), 3 * 2);
}

}  // namespace
}  // namespace akin
