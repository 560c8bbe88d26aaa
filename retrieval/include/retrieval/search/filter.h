#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "retrieval/search/filter_column.h"
#include "retrieval/search/selection.h"

namespace akin {

// Throws for a field that does not exist.
using ColumnSource = std::function<std::shared_ptr<const FilterColumn>(const std::string& field)>;

// A filter in postfix order, as a stack machine would run it.
class FilterSteps {
 public:
  virtual ~FilterSteps() = default;
  virtual void Test(const Column& column, std::span<const char> passes) = 0;  // One for each value.
  virtual void Not() = 0;
  virtual void And() = 0;
  virtual void Or() = 0;
};

// Throws UsageError, naming the place, for text that is not a filter. docs/searching.md has the
// language.
void ReadFilter(std::string_view filter, const ColumnSource& columns, FilterSteps& steps);

// Those of `among` that pass a filter such as `label = 'basophil' and not size < 12`.
Selection ApplyFilter(std::string_view filter, const Selection& among, const ColumnSource& columns);

// For writing filters: these stay a name and a value, whatever they hold.
std::string QuoteField(std::string_view name);
std::string QuoteValue(std::string_view value);

}  // namespace akin
