#pragma once

#include <functional>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "concepts/map/layout.h"
#include "retrieval/search/query.h"
#include "workspace/workspace.h"

namespace akin {

struct CollectionMap {
  std::vector<SpecimenId> specimens;  // By rising id.
  std::vector<MapPoint> points;       // Beside them.
  double progress = 0;                // 1 for the final layout.

  std::optional<MapPoint> PointOf(SpecimenId specimen) const;
};

// Gives `show` a first map at once, and then better ones, as LayOutMap does.
void MapCollection(Workspace& workspace, const std::function<void(CollectionMap)>& show,
                   const std::stop_token& stop = {});

// Where a line of searches has led: a plain search stands at its image, and any other at its best
// result. A search that finds nothing, or no longer works, is left out.
std::vector<SpecimenId> TraceSearches(Workspace& workspace, std::span<const Query> queries);

}  // namespace akin
