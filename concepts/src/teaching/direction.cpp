#include "concepts/teaching/direction.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "retrieval/base/sample.h"
#include "teaching/ridge.h"

namespace akin {
namespace {

// The standard deviation, kept above 0 so that it can divide.
float Spread(const Vector& scores) {
  constexpr float kLeast = 1e-3F;
  return std::max(kLeast, std::sqrt((scores.array() - scores.mean()).square().mean()));
}

}  // namespace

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

Axis Separate(const LabelledRows& examples) {
  if (examples.CountOf(true) == 0 || examples.CountOf(false) == 0)
    return {Vector::Zero(examples.rows.cols())};
  const Vector direction =
      FitRidge(CentredRows(examples), CentredSides(examples), kConceptRidge).normalized();
  const Vector scores = examples.rows * direction;
  std::array<float, 2> sums{};
  for (Eigen::Index i = 0; i < scores.size(); ++i) sums[examples.positive[i]] += scores[i];
  const float midpoint = (sums[0] / examples.CountOf(false) + sums[1] / examples.CountOf(true)) / 2;
  return {direction, midpoint, Spread(scores)};
}

Axis FitConcept(const Collection& collection, const LabelledRows& examples) {
  constexpr std::size_t kSampled = 2000;
  Axis axis = Separate(examples);
  const auto sample = Sample<SpecimenId>(collection.specimens(), kSampled);
  if (sample.size() > 1) axis.spread = Spread(AsVector(collection.Scores(axis.direction, sample)));
  return axis;
}

}  // namespace akin
