#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "retrieval/search/query.h"
#include "retrieval/store/specimen_names.h"
#include "workspace/workspace.h"

namespace akin {

// The order of the grid where no search ranks it.
struct Sorting {
  std::string field;
  std::string concept_name;
  bool descending = false;
  bool operator==(const Sorting&) const = default;
};

// The images inside a lasso on the map. Null for no lasso.
using Lassoed = std::shared_ptr<const Selection>;

struct ListingRequest {
  Query query;
  Sorting sorting;
  Lassoed lasso;
  bool liked_only = false;  // The query image and the likes, instead of the results.
  bool operator==(const ListingRequest&) const = default;
};

// What the grid shows, in order.
struct Listing {
  ListingRequest request;
  std::vector<SpecimenId> specimens;
  std::vector<Result> results;  // Beside `specimens`, unless the library is being browsed;
  std::shared_ptr<const SpecimenNames> names;  // and then this is set.
  std::vector<std::uint32_t> places;           // By Slot: the position plus one, or 0.
  std::size_t total = 0;                       // In the whole library.
  double milliseconds = 0;                     // That it took to make.

  bool ranked() const;
  std::size_t size() const { return specimens.size(); }
  bool Lists(SpecimenId specimen) const {
    return Slot(specimen) < places.size() && places[Slot(specimen)] != 0;
  }
  std::optional<std::size_t> PositionOf(SpecimenId specimen) const;
  std::string NameOf(SpecimenId specimen) const { return ResultOf(specimen).name; }
  // Of a specimen that it lists. Only its name, unless a search found it.
  Result ResultOf(SpecimenId specimen) const;
};

// Whether a query has anything to rank by.
bool Ranks(const Query& query);

std::shared_ptr<const SpecimenNames> NamesIn(Workspace& workspace);

Listing List(Workspace& workspace, const ListingRequest& request);

}  // namespace akin
