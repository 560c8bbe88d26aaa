#include "workspace/mapping.h"

#include <algorithm>

#include "retrieval/base/error.h"
#include "retrieval/search/collection.h"
#include "workspace/searching.h"

namespace akin {
namespace {

std::optional<SpecimenId> PlaceOf(Workspace& workspace, Query query) {
  if (query == Query{.image = query.image, .where = query.where, .k = query.k}) {
    if (query.image.empty()) return std::nullopt;
    if (const auto specimen = workspace.library().Find(query.image)) return specimen;
  }
  query.k = 1;
  try {
    const std::vector<Result> results = Search(workspace, query);
    return results.empty() ? std::nullopt : std::optional(results.front().specimen);
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

std::optional<MapPoint> CollectionMap::PointOf(SpecimenId specimen) const {
  const auto found = std::ranges::lower_bound(specimens, specimen);
  if (found == specimens.end() || *found != specimen) return std::nullopt;
  return points[found - specimens.begin()];
}

void MapCollection(Workspace& workspace, const std::function<void(CollectionMap)>& show,
                   const std::stop_token& stop) {
  const auto collection = workspace.collection();
  LayOutMap(
      *collection,
      [&](std::vector<MapPoint> points, double progress) {
        show({collection->specimens(), std::move(points), progress});
      },
      stop);
}

std::vector<SpecimenId> TraceSearches(Workspace& workspace, std::span<const Query> queries) {
  std::vector<SpecimenId> places;
  for (const Query& query : queries) {
    const auto place = PlaceOf(workspace, query);
    if (place && (places.empty() || places.back() != *place)) places.push_back(*place);
  }
  return places;
}

}  // namespace akin
