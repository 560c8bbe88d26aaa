#include "retrieval/search/ranking.h"

#include <algorithm>
#include <numeric>
#include <unordered_set>

namespace akin {
namespace {

bool Better(const Hit& a, const Hit& b) {
  return a.score != b.score ? a.score > b.score : a.specimen < b.specimen;
}

void KeepBest(std::vector<Hit>& hits, std::size_t count) {
  if (count < hits.size()) {
    std::ranges::nth_element(hits, hits.begin() + static_cast<std::ptrdiff_t>(count), Better);
    hits.resize(count);
  }
  std::ranges::sort(hits, Better);
}

}  // namespace

Vector FitDirection(const Evidence& evidence) {
  const Matrix rows = Stack(Stack(evidence.query, evidence.likes), evidence.unlikes);
  Vector targets = Vector::Ones(rows.rows());
  targets.tail(evidence.unlikes.rows()).setConstant(-0.1F);
  return (rows.transpose() * SolveRidge(Gram(rows), 0.7F, targets)).normalized();
}

std::vector<Hit> Rank(const Collection& collection, const Request& request) {
  Vector direction = Vector::Zero(collection.space().dimension());
  if (!request.whole.empty()) direction = FitDirection(request.whole);
  if (request.ignored.rows() > 0)
    direction -= request.ignored.transpose() * (request.ignored * direction);
  if (!request.parts.empty()) direction *= 0.5F;
  for (const Slider& slider : request.sliders) direction += slider.strength * slider.axis.direction;
  const auto ids = request.among->ids();
  const auto scores = collection.Scores(direction, ids);
  std::vector<float> parts;
  if (!request.parts.empty()) parts = collection.SegmentScores(FitDirection(request.parts), ids);
  std::vector<Hit> hits;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (std::ranges::count(request.excluded, ids[i]) > 0) continue;
    hits.push_back(
        {ids[i],
         scores[i] +
             (parts.empty() ? 0 : AsVector(std::span(parts).subspan(i * 16, 16)).maxCoeff())});
  }
  KeepBest(hits, request.k);
  return hits;
}

}  // namespace akin
