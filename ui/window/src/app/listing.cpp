#include "app/listing.h"

#include <algorithm>

#include "retrieval/base/stopwatch.h"
#include "retrieval/search/selection.h"
#include "workspace/browsing.h"
#include "workspace/searching.h"

namespace akin {
namespace {

std::size_t CountImages(Workspace& workspace) {
  const Library& library = workspace.library();
  return *workspace.Remember("count", {library.revision().specimens},
                             [&] { return library.Count().present; });
}

std::vector<Result> Liked(const Library& library, const Query& query) {
  std::vector<std::string> names;
  if (!query.image.empty()) names.push_back(query.image);
  for (const Mark& mark : query.like) names.push_back(mark.image);
  std::vector<Result> liked;
  for (const auto specimen : library.Find(names)) {
    if (specimen && std::ranges::count(liked, *specimen, &Result::specimen) == 0) {
      liked.push_back({*specimen, library.Describe(*specimen).name});
    }
  }
  return liked;
}

}  // namespace

bool Ranks(const Query& query) {
  return !query.image.empty() || !query.text.empty() || !query.like.empty() ||
         !query.unlike.empty() ||
         std::ranges::any_of(query.concepts, [](const auto& slider) { return slider.second != 0; });
}

bool Listing::ranked() const { return Ranks(request.query) && !request.liked_only; }

std::optional<std::size_t> Listing::PositionOf(SpecimenId specimen) const {
  if (!Lists(specimen)) return std::nullopt;
  return places[Slot(specimen)] - 1;
}

Result Listing::ResultOf(SpecimenId specimen) const {
  if (names) return {specimen, names->Of(specimen)};
  const auto position = PositionOf(specimen);
  return position ? results[*position] : Result{specimen};
}

std::shared_ptr<const SpecimenNames> NamesIn(Workspace& workspace) {
  const Library& library = workspace.library();
  return workspace.Remember("names", {library.revision().specimens},
                            [&] { return SpecimenNames(library); });
}

Listing List(Workspace& workspace, const ListingRequest& request) {
  const Stopwatch watch;
  Listing listing{.request = request, .total = CountImages(workspace)};
  if (listing.total == 0) return listing;
  if (request.liked_only || listing.ranked()) {
    listing.results = request.liked_only ? Liked(workspace.library(), request.query)
                      : request.lasso    ? SearchWithin(workspace, request.query, *request.lasso)
                                         : Search(workspace, request.query);
    for (const Result& result : listing.results) listing.specimens.push_back(result.specimen);
  } else {
    listing.specimens =
        Browse(workspace, {request.query.where, request.sorting.field, request.sorting.concept_name,
                           request.sorting.descending});
    if (request.lasso) {
      std::erase_if(listing.specimens, [&](SpecimenId id) { return !request.lasso->Holds(id); });
    }
    listing.names = NamesIn(workspace);  // Last, so that none of the specimens is newer.
  }
  if (listing.size() > 0) listing.places.resize(Slot(std::ranges::max(listing.specimens)) + 1);
  for (std::uint32_t i = 0; i < listing.size(); ++i) {
    listing.places[Slot(listing.specimens[i])] = i + 1;
  }
  listing.milliseconds = 1000 * watch.seconds();
  return listing;
}

}  // namespace akin
