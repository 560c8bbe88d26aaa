#pragma once

#include <span>
#include <vector>

#include "retrieval/store/fields.h"

namespace akin {

// Each of FieldNames, with the values of these specimens at least.
std::vector<Column> ReadColumns(const Library& library, std::span<const SpecimenId> specimens);

}  // namespace akin
