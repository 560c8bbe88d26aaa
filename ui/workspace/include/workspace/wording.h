#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace akin {

// "12%", or "12.34%" with two decimals.
std::string Percent(double share, int decimals = 0);

// "a, b and c", with the word that is given for "and".
std::string ListInWords(const std::vector<std::string>& items, std::string_view last = "and");

}  // namespace akin
