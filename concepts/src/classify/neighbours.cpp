#include "concepts/classify/neighbours.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "retrieval/base/parallel.h"

namespace akin {
namespace {

constexpr float kFar = std::numeric_limits<float>::max();
constexpr std::size_t kBlock = 256;
constexpr std::size_t kDensityNeighbour = 10;

// The n-th highest, counting from 1, of those above -kFar; the lowest of them if there are fewer.
float NthHighest(std::span<const float> values, std::size_t n) {
  if (n == 1) return AsVector(values).maxCoeff();
  std::vector<float> top(std::min(n, values.size()));
  std::ranges::partial_sort_copy(values, top, std::greater());
  if (top.size() > 1 && top.back() == -kFar) top.pop_back();
  return top.back();
}

}  // namespace

double Contrast::TrustScore() const {
  constexpr double kTouching = 1e-12;
  if (!own || !other) return own ? 1 : 0;
  return other->distance / (own->distance + kTouching);
}

float Contrast::Nearest() const {
  return std::min(own ? own->distance : kFar, other ? other->distance : kFar);
}

ClassNeighbours::ClassNeighbours(const Matrix& stored, const std::vector<int>& labels,
                                 RowList among)
    : names_(std::move(among)) {
  std::ranges::stable_sort(names_, {}, [&](Eigen::Index row) { return labels[row]; });
  for (Eigen::Index i = 0; i < std::ssize(names_); ++i) {
    if (runs_.empty() || runs_.back().label != labels[names_[i]]) {
      runs_.push_back({labels[names_[i]], i});
    }
    ++runs_.back().count;
  }
  rows_ = Gather(stored, names_);
  mean_ = Vector::Zero(rows_.cols());
  for (const auto row : rows_.rowwise()) mean_ += row / static_cast<float>(rows_.rows());
  rows_.rowwise() -= mean_.transpose();
  half_squares_ = rows_.rowwise().squaredNorm() / 2;
}

std::vector<Contrast> ClassNeighbours::Find(
    const Matrix& queries, std::span<const int> predicted, std::size_t neighbour,
    std::span<const std::optional<Eigen::Index>> selves) const {
  const Matrix centred = queries.rowwise() - mean_.transpose();
  Matrix closeness = Similarities(centred, rows_);
  std::vector<Contrast> contrasts(queries.rows());
  for (Eigen::Index i = 0; i < queries.rows(); ++i) {
    closeness.row(i) -= half_squares_.transpose();
    if (!selves.empty() && selves[i]) {
      const auto self = std::ranges::find(names_, *selves[i]);
      if (self != names_.end()) closeness(i, self - names_.begin()) = -kFar;
    }
    const auto values = [&](const Run& run) {
      return std::span<const float>(&closeness(i, run.first), run.count);
    };
    const auto measure = [&](const Run& run, float value) {
      const Eigen::Index at = std::ranges::find(values(run), value) - values(run).begin();
      return Neighbour{names_[run.first + at], (rows_.row(run.first + at) - centred.row(i)).norm()};
    };
    const Run* rival = nullptr;
    float rival_value = -kFar;
    for (const Run& run : runs_) {
      const float value = NthHighest(values(run), neighbour);
      if (run.label == predicted[i]) {
        if (value > -kFar) contrasts[i].own = measure(run, value);
      } else if (value > rival_value) {
        rival = &run;
        rival_value = value;
      }
    }
    if (rival != nullptr) contrasts[i].other = measure(*rival, rival_value);
  }
  return contrasts;
}

std::vector<Neighbour> ClassNeighbours::Around(const Vector& query) const {
  const Vector centred = query - mean_;
  std::vector<Neighbour> all(names_.size());
  for (Eigen::Index i = 0; i < rows_.rows(); ++i) {
    all[i] = {names_[i], (rows_.row(i) - centred.transpose()).norm()};
  }
  std::ranges::stable_sort(all, {}, &Neighbour::distance);
  return all;
}

RowList ClassNeighbours::Densest(double share) const {
  RowList kept;
  for (const Run& run : runs_) {
    const Matrix members = rows_.middleRows(run.first, run.count);
    std::vector<float> radii(run.count);  // Half their squares, which sort alike.
    ForEachBlock(run.count, kBlock, [&](std::size_t first, std::size_t count) {
      Matrix closeness = Similarities(members.middleRows(first, count), members);
      for (Eigen::Index i = 0; i < closeness.rows(); ++i) {
        closeness.row(i) -= half_squares_.segment(run.first, run.count).transpose();
        // A row is its own nearest.
        radii[first + i] = half_squares_[run.first + first + i] -
                           NthHighest({&closeness(i, 0), radii.size()}, kDensityNeighbour + 1);
      }
    });
    std::vector<float> sorted = radii;
    std::ranges::sort(sorted);
    constexpr double kRounding = 1e-9;
    const float widest =
        sorted[static_cast<std::size_t>((1 - share) * (run.count - 1) + kRounding)];
    for (Eigen::Index i = 0; i < run.count; ++i) {
      if (radii[i] <= widest) kept.push_back(names_[run.first + i]);
    }
  }
  std::ranges::sort(kept);
  return kept;
}

}  // namespace akin
