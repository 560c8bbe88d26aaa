#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "retrieval/store/fields.h"

namespace akin {

// The one of FieldNames that is `name` in any letter case.
std::optional<std::string> FindField(const Library& library, std::string_view name);

// Each of FieldNames, with the values of these specimens at least.
std::vector<Column> ReadColumns(const Library& library, std::span<const SpecimenId> specimens);

}  // namespace akin
