#include "concepts/explain/correspondence.h"

namespace akin {

std::vector<SegmentPair> PairSegments(const Matrix& query, const Vector& query_shares,
                                      const Matrix& match, const Vector& match_shares,
                                      std::size_t most) {
  constexpr float kLeastOfBest = 0.5F;
  Matrix alike = Similarities(query, match);
  for (Eigen::Index i = 0; i < query.rows(); ++i) {
    if (query_shares[i] == 0) alike.row(i).setZero();
  }
  for (Eigen::Index i = 0; i < match.rows(); ++i) {
    if (match_shares[i] == 0) alike.col(i).setZero();
  }
  std::vector<SegmentPair> pairs;
  while (pairs.size() < most) {
    SegmentPair pair;
    pair.similarity = alike.maxCoeff(&pair.query, &pair.match);
    if (pair.similarity <= (pairs.empty() ? 0 : kLeastOfBest * pairs[0].similarity)) break;
    alike.row(pair.query).setZero();
    alike.col(pair.match).setZero();
    pairs.push_back(pair);
  }
  return pairs;
}

}  // namespace akin
