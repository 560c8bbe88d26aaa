#pragma once

#include <cstdint>
#include <random>
#include <utility>
#include <vector>

namespace akin {

// Unlike std::shuffle, this gives one order for a seed with every standard library.
template <typename T>
void Shuffle(std::vector<T>& items, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  for (std::size_t left = items.size(); left > 1; --left) {
    std::swap(items[left - 1], items[random() % left]);
  }
}

}  // namespace akin
