#include "search/scoring.h"

#include <algorithm>
#include <cmath>

namespace akin {
namespace {

bool Better(const Hit& a, const Hit& b) {
  return a.score != b.score ? a.score > b.score : a.specimen < b.specimen;
}

std::vector<Hit> Score(const Collection& collection, const Aim& aim,
                       std::span<const SpecimenId> ids) {
  std::vector<float> scores = collection.Scores(aim.whole, ids);
  if (aim.part.size() > 0) {
    const std::vector<float> parts = collection.SegmentScores(aim.part, ids);
    for (std::size_t i = 0; i < ids.size(); ++i) {
      scores[i] +=
          std::ranges::max(std::span(parts).subspan(i * kSegmentsPerImage, kSegmentsPerImage));
    }
  }
  std::vector<Hit> hits(ids.size());
  // A damaged vector must not break the order of the rest.
  for (std::size_t i = 0; i < ids.size(); ++i)
    hits[i] = {ids[i], std::isfinite(scores[i]) ? scores[i] : -1};
  return hits;
}

// An image without a value is a group by itself.
void KeepBestOfEachGroup(std::vector<Hit>& hits, const Column& groups) {
  std::vector<const Hit*> best(groups.values.size());
  std::vector<Hit> kept;
  for (const Hit& hit : hits) {
    const std::uint32_t code = groups.CodeOf(hit.specimen);
    if (code == 0) {
      kept.push_back(hit);
    } else if (best[code] == nullptr || Better(hit, *best[code])) {
      best[code] = &hit;
    }
  }
  for (const Hit* hit : best) {
    if (hit != nullptr) kept.push_back(*hit);
  }
  hits = std::move(kept);
}

}  // namespace

std::vector<Hit> Cut(std::vector<Hit> hits, const Request& request, std::size_t count) {
  std::vector<SpecimenId> excluded = request.excluded;
  std::ranges::sort(excluded);
  std::erase_if(hits,
                [&](const Hit& hit) { return std::ranges::binary_search(excluded, hit.specimen); });
  if (request.one_per) KeepBestOfEachGroup(hits, *request.one_per);
  if (count < hits.size()) {
    std::ranges::nth_element(hits, hits.begin() + static_cast<std::ptrdiff_t>(count), Better);
    hits.resize(count);
  }
  std::ranges::sort(hits, Better);
  return hits;
}

std::vector<Hit> Best(const Collection& collection, const Request& request, const Aim& aim,
                      std::size_t count) {
  const Selection& among = *request.among;
  count = std::min(count, among.size());
  if (!request.exact && aim.part.size() == 0 && !aim.whole.isZero()) {
    // An aim that lies away from every image has its best ones scattered over FAISS's lists.
    constexpr float kNearAim = 0.6F;
    constexpr double kMostEffort = 4;
    for (const double effort : {1.0, kMostEffort}) {
      const auto shortlist =
          collection.Shortlist(aim.whole, count + request.excluded.size(), among, effort);
      if (!shortlist) break;
      std::vector<Hit> hits = Cut(Score(collection, aim, *shortlist), request, count);
      if (hits.empty() || hits.size() < count) break;  // A few large groups filled the shortlist.
      if (effort == kMostEffort || hits.back().score >= kNearAim * aim.whole.norm()) return hits;
    }
  }
  return Cut(Score(collection, aim, among.ids()), request, count);
}

}  // namespace akin
