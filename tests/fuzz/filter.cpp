// The first line is the filter, and the others are the values of every field.

#include "retrieval/search/filter.h"

#include <ranges>

#include "fuzz.h"

void akin::Fuzz(std::string_view input) {
  const std::string_view filter = input.substr(0, input.find('\n'));
  const auto column = std::make_shared<Column>(Column{.name = "x", .codes = {0}});
  std::vector<SpecimenId> ids;
  for (const auto line : std::views::split(input.substr(filter.size()), '\n')) {
    ids.push_back(static_cast<SpecimenId>(column->codes.size()));
    column->codes.push_back(line.empty() ? 0 : column->values.size());
    if (!line.empty()) column->values.emplace_back(line.begin(), line.end());
  }
  const Selection all(ids);
  Require(ApplyFilter(filter, all, [&](auto&) {
            return std::make_shared<FilterColumn>(column);
          }).size() <= all.size());
}
