#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <random>
#include <span>
#include <vector>

namespace akin {

// Up to `count` of the items, in their order, chosen at random but the same on every run and with
// every standard library.
template <typename T>
std::vector<T> Sample(std::span<const T> items, std::size_t count, std::uint64_t seed = 1) {
  std::mt19937_64 random(seed);
  std::vector<T> chosen;
  chosen.reserve(std::min(count, items.size()));
  for (std::size_t i = 0; i < items.size() && chosen.size() < count; ++i) {
    if (random() % (items.size() - i) < count - chosen.size()) chosen.push_back(items[i]);
  }
  return chosen;
}

}  // namespace akin
