#include "concepts/teaching/direction.h"

#include <algorithm>
#include <cmath>

#include "retrieval/base/sample.h"

namespace akin {

LabelledRows LabelledRows::Pick(const std::vector<Eigen::Index>& indices) const {
  LabelledRows picked{rows(indices, Eigen::placeholders::all)};
  for (const Eigen::Index index : indices) picked.positive.push_back(positive[index]);
  return picked;
}

std::size_t LabelledRows::CountOf(bool side) const { return std::ranges::count(positive, side); }

void FillFromCollection(LabelledRows& examples, const Collection& collection,
                        const std::vector<SpecimenId>& taken) {
  constexpr std::size_t kDrawn = 300;
  const bool side = examples.CountOf(true) == 0;
  if (examples.CountOf(side) > 0) return;
  std::vector<SpecimenId> sorted = taken;
  std::ranges::sort(sorted);
  const Selection others = collection.all().Where(
      [&](SpecimenId id) { return !std::ranges::binary_search(sorted, id); });
  examples.rows =
      Stack(examples.rows, collection.Vectors(Sample<SpecimenId>(others.ids(), kDrawn)));
  examples.positive.resize(examples.rows.rows(), side);
}

Axis FitConcept(const Space& space, const LabelledRows& examples) {
  constexpr float kDamping = 10;
  Vector positives = Vector::Zero(space.dimension());
  Vector negatives = positives;
  for (Eigen::Index i = 0; i < examples.rows.rows(); ++i) {
    (examples.positive[i] ? positives : negatives) += examples.rows.row(i);
  }
  positives /= static_cast<float>(examples.CountOf(true));
  negatives /= static_cast<float>(examples.CountOf(false));
  const Vector& variances = space.variances();
  Axis axis;
  axis.direction =
      (positives - negatives).array() / (variances.array() + kDamping * variances.mean());
  axis.direction.normalize();
  axis.midpoint = axis.direction.dot(positives + negatives) / 2;
  axis.spread = std::max(1e-6F, std::sqrt(axis.direction.cwiseAbs2().dot(variances)));
  return axis;
}

}  // namespace akin
