#include "workspace/searching.h"

#include <algorithm>

#include "retrieval/search/informative.h"
#include "search/resolver.h"

namespace akin {

std::vector<Result> Search(Workspace& workspace, const Query& query) {
  return Resolver(workspace).Search(query);
}

std::vector<Result> SearchWithin(Workspace& workspace, const Query& query,
                                 const Selection& within) {
  return Resolver(workspace).Search(query, &within);
}

std::vector<Result> SuggestMarks(Workspace& workspace, const Query& query) {
  constexpr std::size_t kConsidered = 1000;
  const Resolver resolver(workspace);
  Request request = resolver.Resolve(query);
  request.k = std::max(kConsidered, query.k);
  const auto [hits, part] = Rank(resolver.collection(), request);
  if (hits.empty()) return {};

  // While every mark is a like, the doubt lies further down the ranking.
  const auto depth =
      static_cast<std::size_t>(20.0 * (1 + query.like.size()) / (1 + query.unlike.size()));
  const float boundary = hits[std::min(depth, hits.size() / 2)].score;
  const Evidence& known = request.whole;
  const Matrix labelled = Stack(known.query, Stack(known.likes, known.unlikes));
  return resolver.Describe(
      MostInformative(resolver.collection(), hits, labelled, boundary, query.k), part);
}

}  // namespace akin
