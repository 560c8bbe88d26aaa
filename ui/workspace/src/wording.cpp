#include "workspace/wording.h"

#include <format>

namespace akin {

std::string Percent(double share, int decimals) {
  if (decimals == 0 && share > 0 && share < 0.005) return "under 1%";
  return std::format("{:.{}f}%", 100 * share, decimals);
}

std::string ListInWords(const std::vector<std::string>& items, std::string_view last) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += i + 1 < items.size() ? ", " : " " + std::string(last) + " ";
    text += items[i];
  }
  return text;
}

}  // namespace akin
