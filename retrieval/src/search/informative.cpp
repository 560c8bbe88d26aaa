#include "retrieval/search/informative.h"

#include <algorithm>
#include <cmath>

namespace akin {
namespace {

constexpr std::size_t kPool = 200;
constexpr Eigen::Index kLatestLabelled = 200;
constexpr float kLabelNoise = 0.5F;

// What a linear model remains unsure of after it is told one row's label.
void Observe(Matrix& covariance, Eigen::Index row) {
  const Vector column =
      covariance.row(row).transpose() / std::sqrt(covariance(row, row) + kLabelNoise);
  covariance.noalias() -= column * column.transpose();
}

}  // namespace

std::vector<Hit> MostInformative(const Collection& collection, std::vector<Hit> hits,
                                 const Matrix& labelled, float boundary, std::size_t count) {
  std::ranges::stable_sort(hits, {},
                           [&](const Hit& hit) { return std::abs(hit.score - boundary); });
  hits.resize(std::min(hits.size(), std::max(kPool, count)));
  const auto pool = static_cast<Eigen::Index>(std::min(hits.size(), kPool));
  std::vector<SpecimenId> ids(pool);
  Vector doubt(pool);
  for (Eigen::Index i = 0; i < pool; ++i) {
    ids[i] = hits[i].specimen;
    doubt[i] = std::exp(-3.0F * i / kPool);
  }
  Matrix covariance = Gram(Stack(collection.Vectors(ids),
                                 labelled.bottomRows(std::min(labelled.rows(), kLatestLabelled))));
  for (Eigen::Index row = pool; row < covariance.rows(); ++row) Observe(covariance, row);
  covariance = covariance.topLeftCorner(pool, pool).eval();

  std::vector<Hit> chosen;
  Vector open = doubt;
  while (std::ssize(chosen) < pool && chosen.size() < count) {
    // How much doubt each label would remove from the whole pool.
    const Vector gain =
        (covariance.cwiseAbs2() * doubt).array() / (covariance.diagonal().array() + kLabelNoise);
    Eigen::Index best = 0;
    (open.array() > 0).select(gain.cwiseProduct(open), -1).maxCoeff(&best);
    chosen.push_back(hits[best]);
    open[best] = 0;
    Observe(covariance, best);
  }
  chosen.insert(chosen.end(), hits.begin() + pool, hits.end());
  return chosen;
}

}  // namespace akin
