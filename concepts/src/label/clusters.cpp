#include "concepts/label/clusters.h"

#include <random>
#include <utility>

#include "concepts/classify/head.h"

namespace akin {
namespace {

constexpr int kMostRounds = 30;
constexpr int kCandidates = 6;

// Each further centre is the best of a few rows, drawn the more often the farther they lie from
// the centres so far.
Matrix SeedCentres(const Matrix& rows, std::size_t count) {
  constexpr float kAllCovered = 1e-5F;
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): clusters must repeat.
  Vector gaps = Vector::Constant(rows.rows(), 2);
  Matrix centres(0, rows.cols());
  while (std::cmp_less(centres.rows(), count) && gaps.maxCoeff() > kAllCovered) {
    Matrix candidates(kCandidates, rows.cols());
    for (auto candidate : candidates.rowwise()) {
      double left = gaps.sum() * (random() / (std::mt19937::max() + 1.0));
      Eigen::Index row = 0;
      for (; row + 1 < rows.rows() && left >= gaps[row]; ++row) left -= gaps[row];
      candidate = rows.row(row);
    }
    Matrix after = (1 - Similarities(candidates, rows).array()).max(0);
    for (auto row : after.rowwise()) row = row.cwiseMin(gaps.transpose());
    Eigen::Index best = 0;
    after.rowwise().sum().minCoeff(&best);
    gaps = after.row(best);
    centres = Stack(centres, candidates.row(best));
  }
  return centres;
}

}  // namespace

Matrix FindCentres(const Matrix& rows, std::size_t count) {
  Matrix centres = SeedCentres(rows, count);
  std::vector<int> owners;
  for (int round = 0; round < kMostRounds; ++round) {
    std::vector<int> nearest = BestClasses(Similarities(rows, centres));
    if (nearest == owners) break;
    owners = std::move(nearest);
    centres.setZero();
    for (Eigen::Index i = 0; i < rows.rows(); ++i) centres.row(owners[i]) += rows.row(i);
    NormalizeRows(centres);
  }
  return centres;
}

}  // namespace akin
