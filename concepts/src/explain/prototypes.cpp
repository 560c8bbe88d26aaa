#include "concepts/explain/prototypes.h"

#include <algorithm>
#include <numeric>

#include "retrieval/base/sample.h"

namespace akin {
namespace {

constexpr std::size_t kRandomSets = 100;

struct Voter {
  float similarity = 0;
  Eigen::Index column = 0;
};

}  // namespace

std::vector<float> ConceptScores::Shares() const {
  std::vector<float> shares;
  for (const auto column : scores.colwise()) {
    shares.push_back((column.array() > threshold).count() / std::max<float>(1, scores.rows()));
  }
  return shares;
}

ConceptScores ScoreAlone(const std::vector<Prototypes>& concepts, const Matrix& images) {
  Matrix scores(images.rows(), concepts.size());
  for (Eigen::Index column = 0; column < scores.cols(); ++column) {
    const auto& [direction, midpoint, spread] = concepts[column].axis;
    for (Eigen::Index i = 0; i < images.rows(); ++i) {
      scores(i, column) = (images.row(i).dot(direction) - midpoint) / spread;
    }
  }
  return {scores};
}

ConceptScores ScoreByVotes(const std::vector<Prototypes>& concepts, const Matrix& images,
                           const Matrix& pool, std::size_t k, std::optional<double> threshold) {
  std::vector<Matrix> near;
  std::size_t prototypes = 0;
  for (const Prototypes& each : concepts) {
    near.push_back(Similarities(images, each.rows));
    prototypes += each.rows.rows();
  }
  RowList everyone(pool.rows());
  std::iota(everyone.begin(), everyone.end(), 0);
  std::vector<RowList> sets;  // Each is as large as the average concept.
  sets.reserve(kRandomSets);
  for (std::size_t seed = 0; seed < kRandomSets; ++seed) {
    sets.push_back(Sample<Eigen::Index>(everyone, prototypes / concepts.size(), seed));
  }
  k = std::min(k, prototypes + sets[0].size());

  const Matrix near_pool = Similarities(images, pool);
  const auto random = std::ssize(concepts);
  Matrix votes = Matrix::Zero(images.rows(), random + 1);
  const auto keep_nearest = [k](std::vector<Voter>& voters) {
    if (voters.size() <= k) return;
    std::ranges::nth_element(voters, voters.begin() + k, std::greater(), &Voter::similarity);
    voters.resize(k);
  };
  for (Eigen::Index i = 0; i < images.rows(); ++i) {
    std::vector<Voter> nearest;
    for (Eigen::Index column = 0; column < random; ++column) {
      for (const float similarity : near[column].row(i)) nearest.push_back({similarity, column});
    }
    keep_nearest(nearest);
    for (const RowList& set : sets) {
      std::vector<Voter> voters = nearest;
      for (const Eigen::Index row : set) voters.push_back({near_pool(i, row), random});
      keep_nearest(voters);
      for (const Voter& voter : voters) ++votes(i, voter.column);
    }
  }
  return {votes.leftCols(random) / std::max<float>(1, k * kRandomSets),
          static_cast<float>(threshold.value_or(1.0 / (random + 1)))};
}

RowList NearestRows(const Matrix& rows, const Vector& image, std::size_t count) {
  const Matrix near = Similarities(image.transpose(), rows);
  RowList order(rows.rows());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](Eigen::Index row) { return near(0, row); });
  order.resize(std::min(count, order.size()));
  return order;
}

}  // namespace akin
