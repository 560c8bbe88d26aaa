#include "retrieval/table/values.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <format>

#include "retrieval/base/error.h"
#include "retrieval/base/text.h"

namespace akin {
namespace {

// Reads a number with this decimal mark, whose thousands the other mark may set apart.
std::optional<double> ParseWithMark(std::string text, char decimal) {
  const char thousands = decimal == '.' ? ',' : '.';
  text = std::string(Trim(text));
  const auto replace = [&](std::string_view sign, char plain) {
    for (std::size_t at = 0; (at = text.find(sign, at)) != std::string::npos;)
      text.replace(at, sign.size(), 1, plain);
  };
  replace("\u2212", '-');
  for (const char* gap : {" ", "\u00A0", "\u202F", "'"}) replace(gap, thousands);
  std::size_t group_end = std::min(text.find(decimal), text.size());
  for (std::size_t at = 0; (at = text.rfind(thousands)) != std::string::npos; group_end = at) {
    const std::size_t lead = text.find_first_not_of("+-");
    if (at + 4 != group_end || at == lead || text[lead] == '0') return std::nullopt;
    text.erase(at, 1);
  }
  std::ranges::replace(text, ',', '.');
  return ParseNumber(text);
}

struct Date {
  std::array<int, 3> parts{};
  bool year_first = false;
  char separator = 0;
  std::string_view time;
};

std::optional<Date> ParseDate(std::string_view text) {
  Date date;
  std::array<std::ptrdiff_t, 3> digits{};
  const char* at = text.data();
  const char* end = at + text.size();
  for (int i = 0; i < 3; ++i) {
    const auto [next, error] = std::from_chars(at, end, date.parts[i]);
    if (error != std::errc() || date.parts[i] < 0) return std::nullopt;
    digits[i] = next - at;
    at = next;
    if (i == 2) break;
    if (at == end || std::string_view("-/.").find(*at) == std::string_view::npos)
      return std::nullopt;
    date.separator = *at++;
  }
  date.year_first = digits[0] == 4;
  if (digits[1] > 2 || digits[date.year_first ? 2 : 0] > 2 ||
      (!date.year_first && digits[2] != 4)) {
    return std::nullopt;
  }
  date.time = std::string_view(at == end ? at : at + 1, end);
  return date;
}

// Whether the column's dates that end in the year start with the day.
bool DayComesFirst(const Column& column) {
  const std::string* unclear = nullptr;
  for (const std::string& value : column.values) {
    const auto date = ParseDate(Trim(value));
    if (!date || date->year_first) continue;
    if (date->parts[0] > 12 || date->separator == '.') return true;
    if (date->parts[1] > 12) return false;
    if (date->parts[0] != date->parts[1]) unclear = &value;
  }
  if (unclear == nullptr) return true;
  throw Error(
      std::format("'{}' for the field '{}' could start with the day or with the month; "
                  "write dates like 2024-12-31",
                  *unclear, column.name));
}

}  // namespace

Numbers ReadNumbers(const Column& column) {
  Numbers with_point;
  Numbers with_comma;
  bool needs_point = false;
  bool needs_comma = false;
  const std::string* unclear = nullptr;
  for (const std::string& value : column.values) {
    const auto& point = with_point.emplace_back(ParseWithMark(value, '.'));
    const auto& comma = with_comma.emplace_back(ParseWithMark(value, ','));
    needs_point |= point && !comma;
    needs_comma |= comma && !point;
    if (point && comma && value.find(',') != std::string::npos) unclear = &value;
  }
  if (unclear != nullptr && needs_point == needs_comma) {
    throw Error(
        std::format("the comma in '{}' for the field '{}' could mark decimals or "
                    "thousands; import it with a decimal point",
                    *unclear, column.name));
  }
  if (needs_comma && !needs_point) return with_comma;
  for (std::size_t i = 0; i < with_point.size(); ++i) {
    if (!with_point[i]) with_point[i] = with_comma[i];
  }
  return with_point;
}

std::vector<std::string> ReadSortKeys(const Column& column) {
  const bool day_first = DayComesFirst(column);
  std::vector<std::string> keys;
  keys.reserve(column.values.size());
  for (const std::string& value : column.values) {
    const auto date = ParseDate(Trim(value));
    if (!date) {
      keys.push_back(FoldCase(Trim(value)));
      continue;
    }
    auto [year, month, day] = date->parts;
    if (!date->year_first) std::swap(year, day);
    if (!date->year_first && !day_first) std::swap(month, day);
    keys.push_back(std::format("{:04}-{:02}-{:02} {}", year, month, day, date->time));
  }
  return keys;
}

}  // namespace akin
