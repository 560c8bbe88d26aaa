// ExplainMatch: the parts and the concepts that two images have in common.

#include <algorithm>
#include <cmath>
#include <format>

#include "concepts/explain/correspondence.h"
#include "explain/concept_bank.h"
#include "retrieval/base/error.h"
#include "workspace/viewing.h"
#include "workspace/wording.h"

namespace akin {
namespace {

constexpr std::size_t kMostParts = 4;
constexpr float kLeastOfLargestShare = 0.33F;

// A segment may be strewn over the image, so only its main piece is lit.
LitPart Light(const SegmentMap& map, int segment) {
  const double width = map.shown.width / map.grid.width;
  const double height = map.shown.height / map.grid.height;
  std::array<float, kSegmentsPerImage> scores{};
  scores[segment] = 1;
  LitPart part{LocateMatch(map, scores).region};
  for (int row = 0; row < map.grid.height; ++row) {
    for (int column = 0; column < map.grid.width; ++column) {
      if (map.segment_of_patch[row * map.grid.width + column] != segment) continue;
      part.patches.push_back(
          {map.shown.x + column * width, map.shown.y + row * height, width, height});
    }
  }
  std::erase_if(part.patches, [&](const Rect& patch) {
    return Intersect(patch, part.box).area() < patch.area() / 2;
  });
  return part;
}

std::vector<Correspondence> MatchParts(const Resolver& resolver, const Specimen& query,
                                       const std::optional<Rect>& region, const Specimen& match) {
  const Space& space = resolver.collection().segment_space();
  const auto left = resolver.SegmentsOf(query);
  const auto right = resolver.SegmentsOf(match);
  const auto anywhere = [](Point) { return true; };
  Vector left_shares = SegmentShares(left.map, region.value_or(left.map.shown), anywhere);
  if (left_shares.isZero()) throw Error("the region lies outside " + query.name + "; move it");
  // A segment that only grazes the region is not what was asked for.
  const float least = region ? kLeastOfLargestShare * left_shares.maxCoeff() : 0;
  left_shares = (left_shares.array() < least).select(0, left_shares);
  std::vector<Correspondence> parts;
  for (const SegmentPair& pair :
       PairSegments(space.Project(left.stored), left_shares, space.Project(right.stored),
                    SegmentShares(right.map, right.map.shown, anywhere), kMostParts)) {
    parts.push_back({Light(left.map, pair.query), Light(right.map, pair.match), pair.similarity});
  }
  return parts;
}

std::string Compare(const Explanation& query, const Explanation& match) {
  if (query.concepts.empty()) return query.sentence;
  std::string sentence;
  const auto add = [&](bool in_query, bool in_match, std::string_view lead) {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < query.concepts.size(); ++i) {
      if (query.concepts[i].present == in_query && match.concepts[i].present == in_match) {
        names.push_back(query.concepts[i].name);
      }
    }
    if (names.empty()) return;
    sentence += std::format("{}{} {}.", sentence.empty() ? "" : " ", lead, ListInWords(names));
  };
  add(true, true, "Both show");
  add(true, false, "Only the query shows");
  add(false, true, "Only the match shows");
  return sentence.empty() ? "Neither shows any of the concepts." : sentence;
}

}  // namespace

MatchExplanation ExplainMatch(Workspace& workspace, const std::string& query,
                              const std::optional<Rect>& region, const std::string& match) {
  if (region) Validate(*region);
  MatchExplanation why;
  do {  // Again if the concepts changed between the two.
    why = {Explain(workspace, query), Explain(workspace, match)};
  } while (!std::ranges::equal(why.query.concepts, why.match.concepts, {}, &ConceptFinding::name,
                               &ConceptFinding::name));
  why.sentence = Compare(why.query, why.match);

  const Resolver resolver(workspace);
  const Specimen left = Locate(&workspace.library(), query);
  const Specimen right = Locate(&workspace.library(), match);
  const Space& space = resolver.collection().space();
  why.similarity =
      space.Project(resolver.WholeVector(left)).dot(space.Project(resolver.WholeVector(right)));
  if (resolver.collection().encoder().patches > 0) {
    why.parts = MatchParts(resolver, left, region, right);
  }
  return why;
}

}  // namespace akin
