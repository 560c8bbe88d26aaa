#include "concepts/map/layout.h"

#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "retrieval/search/collection.h"
#include "support/folders.h"
#include "support/vectors.h"

namespace akin {
namespace {

constexpr std::size_t kClusters = 20;

struct Shown {
  std::vector<MapPoint> points;
  double progress = 0;
};

std::vector<Shown> Layouts(const ClusterOptions& options, bool stops = false,
                           std::size_t most_moved = SIZE_MAX) {
  const TempFolder folder;
  Library library(folder.path(), OpenMode::kCreate);
  ImportRows(library, ClusteredVectors(options), options.dimension);
  std::vector<Shown> shown;
  std::stop_source stop;
  LayOutMap(
      Collection(library),
      [&](std::vector<MapPoint> points, double progress) {
        shown.push_back({std::move(points), progress});
        if (stops) stop.request_stop();
      },
      stop.get_token(), most_moved);
  return shown;
}

// The share of points whose nearest other point is of their own cluster.
double Purity(const std::vector<MapPoint>& points) {
  double pure = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    std::pair<float, std::size_t> nearest{INFINITY, 0};
    for (std::size_t j = 0; j < points.size(); ++j) {
      const float distance = std::hypot(points[i].x - points[j].x, points[i].y - points[j].y);
      if (j != i) nearest = std::min(nearest, {distance, j});
    }
    pure += nearest.second % kClusters == i % kClusters ? 1 : 0;
  }
  return pure / static_cast<double>(points.size());
}

TEST(MapLayout, StartsAtOnceAndEndsWithNeighboursTogether) {
  const std::vector<Shown> shown = Layouts({.count = 600, .dimension = 32, .clusters = kClusters});
  EXPECT_EQ(shown.front().progress, 0);
  EXPECT_EQ(shown.back().progress, 1);
  EXPECT_GT(Purity(shown.back().points), 0.95);
  EXPECT_GT(Purity(shown.back().points), Purity(shown.front().points));
}

TEST(MapLayout, PutsThoseOutsideTheSampleBesideTheirNeighboursButApart) {
  const std::vector<MapPoint> points =
      Layouts({.count = 2000, .dimension = 32, .clusters = kClusters}, /*stops=*/false, 500)
          .back()
          .points;
  EXPECT_GT(Purity(points), 0.95);
  std::set<std::pair<float, float>> places;
  for (const auto [x, y] : points) places.emplace(x, y);
  EXPECT_EQ(places.size(), 2000);
}

TEST(MapLayout, CanBeStopped) { EXPECT_EQ(Layouts({}, /*stops=*/true).size(), 1); }

TEST(MapLayout, KeepsTinyAndUniformCollectionsInsideTheSquare) {
  for (const ClusterOptions& options : {ClusterOptions{.count = 1},
                                        {.count = 2, .dimension = 1},
                                        {.count = 40, .clusters = 1, .noise = 0}}) {
    const Shown last = Layouts(options).back();
    EXPECT_EQ(last.progress, 1);
    ASSERT_EQ(last.points.size(), options.count);
    for (const auto [x, y] : last.points) EXPECT_TRUE(x >= 0 && x <= 1 && y >= 0 && y <= 1);
  }
}

}  // namespace
}  // namespace akin
