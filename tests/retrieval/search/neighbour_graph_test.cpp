#include "retrieval/search/neighbour_graph.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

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

TEST(NeighbourGraph, FindsTheNearestAmongSoManyRowsThatTheCentresAreInListsToo) {
  constexpr std::size_t kCount = 400'000;
  constexpr std::size_t kSize = 4;
  std::vector<float> values(kCount * kSize);
  std::mt19937 random(kCount);  // NOLINT(bugprone-random-generator-seed): to be repeatable.
  std::ranges::generate(values, [&] { return std::normal_distribution<float>()(random); });
  Matrix rows = Matrix::Map(values.data(), kCount, kSize);
  NormalizeRows(rows);
  const std::vector<GraphEdge> edges = NeighbourGraph(rows, 1);
  ASSERT_EQ(edges.size(), kCount);

  const float* const all = rows.data();
  const auto cosine = [all](std::size_t a, std::size_t b) {
    double sum = 0;
    for (std::size_t i = 0; i < kSize; ++i) sum += 1.0 * all[a * kSize + i] * all[b * kSize + i];
    return sum;
  };
  for (std::size_t row = 0; row < kCount; row += kCount / 20) {
    double best = -1;
    for (std::size_t other = 0; other < kCount; ++other) {
      if (other != row) best = std::max(best, cosine(row, other));
    }
    EXPECT_NEAR(cosine(row, edges[row].to), best, 1e-6);
  }
}

TEST(NeighbourGraph, GivesFewerEdgesWhereThereAreFewerRows) {
  EXPECT_EQ(NeighbourGraph(Circle(3), 10).size(), 3 * 2);
}

}  // namespace
}  // namespace akin
