#include "concepts/explain/tcav.h"

#include <numeric>

#include "concepts/teaching/direction.h"
#include "retrieval/base/shuffle.h"

namespace akin {

Matrix RandomConcepts(const Matrix& pool) {
  constexpr int kConcepts = 199;
  constexpr Eigen::Index kExamples = 60;
  std::vector<Eigen::Index> order(pool.rows());
  std::iota(order.begin(), order.end(), 0);
  LabelledRows examples{Matrix(std::min(kExamples, pool.rows()), pool.cols())};
  for (Eigen::Index i = 0; i < examples.rows.rows(); ++i) examples.positive.push_back(i % 2 == 0);
  Matrix directions(kConcepts, pool.cols());
  for (int drawn = 0; drawn < kConcepts; ++drawn) {
    Shuffle(order, drawn);
    for (Eigen::Index i = 0; i < examples.rows.rows(); ++i) {
      examples.rows.row(i) = pool.row(order[i]);
    }
    directions.row(drawn) = Separate(examples).direction;
  }
  return directions;
}

std::vector<TcavScore> Tcav(const Head& head, int label, const Matrix& images,
                            const Matrix& directions, const Matrix& random_concepts) {
  std::vector<TcavScore> scores(directions.rows());
  if (images.rows() == 0) return scores;
  Matrix gradients = head.Gradients(images, label);
  NormalizeRows(gradients);
  const Matrix rises = Similarities(directions, gradients);
  const Vector by_chance = Similarities(random_concepts, gradients).rowwise().mean().cwiseAbs();
  for (Eigen::Index i = 0; i < rises.rows(); ++i) {
    const float sensitivity = rises.row(i).mean();
    const float as_strong = (by_chance.array() >= std::abs(sensitivity)).count();
    scores[i] = {(rises.row(i).array() > 0).count() / static_cast<float>(images.rows()),
                 sensitivity, (as_strong + 1) / (by_chance.size() + 1)};
  }
  return scores;
}

}  // namespace akin
