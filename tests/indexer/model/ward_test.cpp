#include "model/ward.h"

#include <gmock/gmock.h>

#include <complex>
#include <limits>
#include <numeric>
#include <random>
#include <set>

namespace akin {
namespace {

using Points = std::vector<std::complex<double>>;

std::vector<std::uint8_t> Cluster(const Points& points, int clusters) {
  std::vector<float> distances;
  for (const auto a : points) {
    for (const auto b : points) distances.push_back(std::norm(a - b));
  }
  return WardClusters(distances, static_cast<int>(points.size()), clusters);
}

// By the definition: each merge adds the least to the squared distances from the centroids.
std::vector<std::uint8_t> ByCentroids(Points centroids, std::size_t clusters) {
  std::vector<double> sizes(centroids.size(), 1);
  std::vector<std::uint8_t> labels(centroids.size());
  std::iota(labels.begin(), labels.end(), 0);
  while (centroids.size() > clusters) {
    std::tuple best(std::numeric_limits<double>::max(), 0, 0);
    for (int a = 0; a < std::ssize(centroids); ++a) {
      for (int b = a + 1; b < std::ssize(centroids); ++b) {
        const double cost = std::norm(centroids[a] - centroids[b]) / (1 / sizes[a] + 1 / sizes[b]);
        best = std::min(best, {cost, a, b});
      }
    }
    const auto [cost, a, b] = best;
    centroids[a] = (centroids[a] * sizes[a] + centroids[b] * sizes[b]) / (sizes[a] + sizes[b]);
    sizes[a] += sizes[b];
    centroids.erase(centroids.begin() + b);
    sizes.erase(sizes.begin() + b);
    for (std::uint8_t& label : labels) label = label == b ? a : label - (label > b);
  }
  return labels;
}

TEST(Ward, MergesAsTheDefinitionSays) {
  for (unsigned seed = 1; seed <= 16; ++seed) {
    std::mt19937 random(seed);
    Points points(16 + 4 * seed);
    for (auto& point : points) point = {random() / 1e9, random() / 1e9};
    EXPECT_EQ(Cluster(points, seed), ByCentroids(points, seed)) << seed;
  }
}

TEST(Ward, GivesEveryClusterAPointEvenWhereAllAreEqual) {
  const auto labels = Cluster(Points(256), 16);
  EXPECT_THAT(labels, testing::Each(testing::Lt(16)));
  EXPECT_EQ(std::set(labels.begin(), labels.end()).size(), 16);
}

}  // namespace
}  // namespace akin
