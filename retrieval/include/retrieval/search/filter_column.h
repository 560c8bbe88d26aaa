#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "retrieval/table/values.h"

namespace akin {

// A column, with its values as filters compare them. Each reading is made when it is first asked
// for, and kept: a measurement has as many values as there are images. Safe on several threads.
class FilterColumn {
 public:
  explicit FilterColumn(std::shared_ptr<const Column> column) : column_(std::move(column)) {}

  const Column& column() const { return *column_; }

  const Numbers& numbers() const;
  const std::vector<std::string>& sort_keys() const;
  const std::vector<std::string>& folded() const;  // Without letter case.

 private:
  std::shared_ptr<const Column> column_;
  mutable std::mutex reading_;
  mutable std::optional<Numbers> numbers_;
  mutable std::optional<std::vector<std::string>> sort_keys_;
  mutable std::optional<std::vector<std::string>> folded_;
};

}  // namespace akin
