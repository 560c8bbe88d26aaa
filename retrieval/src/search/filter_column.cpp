#include "retrieval/search/filter_column.h"

#include <algorithm>

#include "retrieval/base/text.h"

namespace akin {

const Numbers& FilterColumn::numbers() const {
  const std::scoped_lock lock(reading_);
  if (!numbers_) numbers_ = ReadNumbers(*column_);
  return *numbers_;
}

const std::vector<std::string>& FilterColumn::sort_keys() const {
  const std::scoped_lock lock(reading_);
  if (!sort_keys_) sort_keys_ = ReadSortKeys(*column_);
  return *sort_keys_;
}

const std::vector<std::string>& FilterColumn::folded() const {
  const std::scoped_lock lock(reading_);
  if (!folded_) {
    std::vector<std::string> folded(column_->values.size());
    std::ranges::transform(column_->values, folded.begin(), FoldCase);
    folded_ = std::move(folded);
  }
  return *folded_;
}

}  // namespace akin
