#include "workspace/searching.h"

#include <algorithm>

#include "retrieval/search/informative.h"
#include "search/resolver.h"

namespace akin {

std::vector<Result> Search(Workspace& workspace, const Query& query) {
  const Resolver resolver(workspace);
  const Request request = resolver.Resolve(query);
  return resolver.Describe(request, Rank(resolver.collection(), request));
}

std::vector<Result> SuggestMarks(Workspace& workspace, const Query& query) {
  constexpr std::size_t kConsidered = 1000;
  const Resolver resolver(workspace);
  Request request = resolver.Resolve(query);
  request.k = std::max(kConsidered, query.k);
  const std::vector<Hit> hits = Rank(resolver.collection(), request);
  if (hits.empty()) return {};

  // While every mark is a like, the doubt lies further down the ranking.
  const Evidence& marks = request.whole;
  const auto depth =
      static_cast<std::size_t>(20.0 * (1 + marks.likes.rows()) / (1 + marks.unlikes.rows()));
  const float boundary = hits[std::min(depth, hits.size() / 2)].score;
  const Matrix labelled = Stack(marks.query, Stack(marks.likes, marks.unlikes));
  return resolver.Describe(
      request, MostInformative(resolver.collection(), hits, labelled, boundary, query.k));
}

}  // namespace akin
