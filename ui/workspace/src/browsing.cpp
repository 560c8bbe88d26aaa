#include "workspace/browsing.h"

#include <algorithm>
#include <numeric>

#include "retrieval/base/text.h"
#include "retrieval/table/values.h"
#include "search/resolver.h"

namespace akin {
namespace {

// Each value's place in the column's order: numbers, then text.
std::vector<std::size_t> PlacesOf(const Column& column) {
  const Numbers numbers = ReadNumbers(column);
  const std::vector<std::string> keys = ReadSortKeys(column);
  std::vector<std::size_t> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t code) {
    return std::tuple(!numbers[code], numbers[code], std::string_view(keys[code]));
  });
  std::vector<std::size_t> places(order.size());
  for (std::size_t place = 0; place < order.size(); ++place) places[order[place]] = place;
  return places;
}

// A stable counting sort.
std::vector<SpecimenId> SortByPlace(std::span<const SpecimenId> ids, std::size_t places,
                                    const auto& place_of) {
  std::vector<std::size_t> next(places + 1);
  for (const SpecimenId id : ids) ++next[place_of(id) + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  std::vector<SpecimenId> sorted(ids.size());
  for (const SpecimenId id : ids) sorted[next[place_of(id)]++] = id;
  return sorted;
}

}  // namespace

std::vector<SpecimenId> Browse(Workspace& workspace, const BrowseOptions& options) {
  if (!options.sort_concept.empty()) {
    const Resolver resolver(workspace);
    const Query query{.concepts = {{options.sort_concept, options.descending ? 1 : -1}},
                      .where = options.where,
                      .k = SIZE_MAX};
    return IdsOf(Rank(resolver.collection(), resolver.Resolve(query)).hits);
  }
  std::vector<SpecimenId> ids = workspace.selection(options.where)->ids();
  if (options.sort_field.empty()) {
    if (options.descending) std::ranges::reverse(ids);
    return ids;
  }
  const auto column = workspace.column(options.sort_field);
  const std::vector<std::size_t> places = PlacesOf(*column);
  return SortByPlace(ids, places.size() + 1, [&](SpecimenId id) {
    const std::uint32_t code = column->CodeOf(id);
    if (code == 0) return places.size();
    return options.descending ? places.size() - 1 - places[code] : places[code];
  });
}

std::vector<ValueCount> CountValues(Workspace& workspace, const std::string& field,
                                    const std::string& where) {
  const auto column = workspace.column(field);
  const auto selection = workspace.selection(where);
  std::vector<std::size_t> by_code(column->values.size());
  for (const SpecimenId id : selection->ids()) ++by_code[column->CodeOf(id)];
  std::vector<ValueCount> counts;
  for (std::size_t code = 0; code < by_code.size(); ++code) {
    if (by_code[code] > 0) counts.push_back({column->values[code], by_code[code]});
  }
  std::ranges::sort(counts, [](const ValueCount& a, const ValueCount& b) {
    return std::tie(b.count, a.value) < std::tie(a.count, b.value);
  });
  return counts;
}

}  // namespace akin
