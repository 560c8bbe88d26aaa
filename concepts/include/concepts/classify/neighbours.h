#pragma once

#include <optional>
#include <span>
#include <vector>

#include "concepts/classify/split.h"

namespace akin {

struct Neighbour {
  Eigen::Index row = 0;
  float distance = 0;
};

// What Jiang's trust score compares. A side is unset where it has no examples.
struct Contrast {
  std::optional<Neighbour> own;    // In the predicted class.
  std::optional<Neighbour> other;  // In the nearest of the other classes.

  // Above 1 where the predicted class is the nearer.
  double TrustScore() const;
  float Nearest() const;
};

// Finds a row's neighbours class by class, by Euclidean distance. Safe on several threads.
class ClassNeighbours {
 public:
  // Takes the rows listed in `among`, and names them by their place in `stored`.
  ClassNeighbours(const Matrix& stored, const std::vector<int>& labels, RowList among);

  // To each class's `neighbour`-th nearest, or its last if it has fewer. `selves`, if given, names
  // the row that each query is, which is no neighbour of itself.
  std::vector<Contrast> Find(const Matrix& queries, std::span<const int> predicted,
                             std::size_t neighbour,
                             std::span<const std::optional<Eigen::Index>> selves = {}) const;

  // All the rows, the nearest first.
  std::vector<Neighbour> Around(const Vector& query) const;

  // Jiang's density filter: the rows that stay when each class loses the `share` of them that lie
  // farthest from their tenth neighbour.
  RowList Densest(double share) const;

 private:
  struct Run {
    int label = 0;
    Eigen::Index first = 0;
    Eigen::Index count = 0;
  };

  RowList names_;  // By class, so that each is one run of `rows_`.
  std::vector<Run> runs_;
  Vector mean_;
  Matrix rows_;  // Less their mean, which keeps the inner products precise.
  Vector half_squares_;
};

}  // namespace akin
