#pragma once

#include <span>
#include <vector>

#include "concepts/classify/options.h"
#include "retrieval/search/algebra.h"

namespace akin {

using RowList = std::vector<Eigen::Index>;

// Labelled images, one a row. Every member has an entry for each.
struct TrainingSet {
  Matrix stored;  // As the model gave them: distances are measured here.
  Matrix rows;    // In the collection's space: the head works here.
  std::vector<int> labels;
  int classes = 0;
  std::vector<float> weights;  // A row of weight 0 is not learned from.
  std::vector<int> groups;     // Rows of one group stay in one part.
  std::vector<bool> reserved;  // For testing alone.
};

// The rows dealt into parts, each of which is scored by a head that never saw it.
struct Split {
  static constexpr int kTraining = 0;
  static constexpr int kValidation = 1;
  static constexpr int kTest = 2;

  std::vector<RowList> parts;
  bool rotating = false;  // Cross-validation; otherwise the three parts above.
  bool reserved = false;  // The test part is never learned from.

  int size() const { return static_cast<int>(parts.size()); }
  bool Tunes(int part) const { return rotating || part == kValidation; }
  bool Tests(int part) const { return rotating || part == kTest; }

  // Whether the head for `held` learns from `part`. The final head is the one for `size()`.
  bool Sees(int held, int part) const {
    return rotating ? part != held : part < held && !(reserved && part == kTest);
  }
  RowList SeenBy(int held) const;
};

// Gives each part its share of every class, as nearly as whole groups allow. Throws Error where
// there are too few groups, or one is reserved only in part.
Split Deal(const TrainingSet& set, const FitOptions& options);

template <typename T>
std::vector<T> Gather(const std::vector<T>& values, std::span<const Eigen::Index> rows) {
  std::vector<T> gathered;
  gathered.reserve(rows.size());
  for (const Eigen::Index row : rows) gathered.push_back(values[row]);
  return gathered;
}
Matrix Gather(const Matrix& values, std::span<const Eigen::Index> rows);

}  // namespace akin
