#pragma once

#include <map>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "retrieval/base/text.h"

namespace akin {

// Lines of `key=value`, where a value may hold any bytes, as a file name may. A key that comes
// several times is a list. Lines that make no sense are passed over.
class KeyFile {
 public:
  explicit KeyFile(std::string_view text = "");
  std::string Text() const;

  std::vector<std::string> List(const std::string& key) const;
  void Append(const std::string& key, std::string value);

  // Leaves `value` as it is where the key is absent or unfit.
  template <typename T>
  void Get(const std::string& key, T& value) const {
    const std::vector<std::string> values = List(key);
    if (values.empty()) return;
    if constexpr (std::is_same_v<T, std::string>) {
      value = values.back();
    } else if (const double number = ParseNumber(values.back()).value_or(-1);
               number >= 0 && number < 1e9) {
      value = static_cast<T>(number);
    }
  }

  template <typename T>
  void Set(const std::string& key, const T& value) {
    if constexpr (std::is_same_v<T, std::string>) {
      values_[key] = {value};
    } else {
      values_[key] = {std::to_string(value)};
    }
  }

 private:
  std::map<std::string, std::vector<std::string>> values_;
};

}  // namespace akin
