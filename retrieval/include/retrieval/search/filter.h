#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "retrieval/search/selection.h"
#include "retrieval/store/fields.h"

namespace akin {

// Throws for a field that does not exist.
using ColumnSource = std::function<std::shared_ptr<const Column>(const std::string& field)>;

// Those of `among` that pass a filter such as `label = 'basophil' and not size < 12`. Throws
// UsageError, naming the place, for text that is not a filter. docs/searching.md has the language.
Selection ApplyFilter(std::string_view filter, const Selection& among, const ColumnSource& columns);

// For writing filters: these stay a name and a value, whatever they hold.
std::string QuoteField(std::string_view name);
std::string QuoteValue(std::string_view value);

}  // namespace akin
