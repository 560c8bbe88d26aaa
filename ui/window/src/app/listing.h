#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "retrieval/search/query.h"
#include "workspace/workspace.h"

namespace akin {

// The order of the grid where no search ranks it.
struct Sorting {
  std::string field;
  std::string concept_name;
  bool descending = false;
  bool operator==(const Sorting&) const = default;
};

// The images inside a lasso on the map, by Slot. Null for no lasso.
using Lassoed = std::shared_ptr<const std::vector<bool>>;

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
  std::vector<Result> results;  // Beside `specimens`, if a search ranked them.
  std::shared_ptr<const Column> names = std::make_shared<const Column>();
  std::vector<std::uint32_t> places;  // By Slot: the position plus one, or 0.
  std::size_t total = 0;              // In the whole library.

  bool ranked() const;
  std::size_t size() const { return specimens.size(); }
  bool Lists(SpecimenId specimen) const {
    return Slot(specimen) < places.size() && places[Slot(specimen)] != 0;
  }
  std::optional<std::size_t> PositionOf(SpecimenId specimen) const;
  const std::string& NameOf(SpecimenId specimen) const { return names->ValueOf(specimen); }
  Result ResultOf(SpecimenId specimen) const;  // Only its name, unless a search found it.
};

// Whether a query has anything to rank by.
bool Ranks(const Query& query);

Listing List(Workspace& workspace, const ListingRequest& request);

}  // namespace akin
