#include "model/ward.h"

#include <algorithm>
#include <numeric>

namespace akin {
namespace {

// A cluster goes by the number of its first point.
class Agglomeration {
 public:
  Agglomeration(std::span<float> distances, int count)
      : distances_(distances), count_(count), live_(count), size_(count, 1), neighbour_(count) {
    std::iota(live_.begin(), live_.end(), 0);
    parent_ = live_;
    for (int place = 0; place + 1 < count; ++place) FindNeighbour(place);
  }

  void MergeNearestPair() {
    const int kept = *std::ranges::min_element(live_.begin(), live_.end() - 1, {},
                                               [&](int c) { return neighbour_[c].distance; });
    const auto [gone, between] = neighbour_[kept];
    std::erase(live_, gone);
    parent_[gone] = kept;
    for (const int other : live_) {  // The update of Lance and Williams.
      Distance(kept, other) =
          ((size_[kept] + size_[other]) * Distance(kept, other) +
           (size_[gone] + size_[other]) * Distance(gone, other) - size_[other] * between) /
          (size_[kept] + size_[gone] + size_[other]);
    }
    size_[kept] += size_[gone];
    // A merged cluster is never nearer than the nearer of its parts, so other neighbours stand.
    for (int place = 0; place + 1 < std::ssize(live_); ++place) {
      const int neighbour = neighbour_[live_[place]].cluster;
      if (neighbour == kept || neighbour == gone) FindNeighbour(place);
    }
  }

  std::vector<std::uint8_t> Labels() const {
    std::vector<std::uint8_t> labels(count_);
    std::uint8_t next = 0;
    for (int point = 0; point < count_; ++point) {
      labels[point] = parent_[point] == point ? next++ : labels[parent_[point]];
    }
    return labels;
  }

 private:
  struct Neighbour {
    int cluster = 0;
    float distance = 0;
  };

  float& Distance(int a, int b) { return distances_[std::min(a, b) * count_ + std::max(a, b)]; }

  // Among the later clusters only: the nearest pair of all is still found, in half the time.
  void FindNeighbour(int place) {
    const float* row = &distances_[live_[place] * count_];
    Neighbour best{live_[place + 1], row[live_[place + 1]]};
    for (const int other : std::span(live_).subspan(place + 2)) {
      if (row[other] < best.distance) best = {other, row[other]};
    }
    neighbour_[live_[place]] = best;
  }

  std::span<float> distances_;
  int count_;
  std::vector<int> live_;  // In order.
  std::vector<int> parent_;
  std::vector<float> size_;
  std::vector<Neighbour> neighbour_;
};

}  // namespace

std::vector<std::uint8_t> WardClusters(std::span<float> distances, int count, int clusters) {
  Agglomeration agglomeration(distances, count);
  for (int left = count; left > clusters; --left) agglomeration.MergeNearestPair();
  return agglomeration.Labels();
}

}  // namespace akin
