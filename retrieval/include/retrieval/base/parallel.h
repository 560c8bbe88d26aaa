#pragma once

#include <cstddef>
#include <functional>

namespace akin {

// Calls `body(first, count)` for each block of [0, size), on all cores. A single block runs on the
// calling thread. An exception from `body` is thrown here.
void ForEachBlock(std::size_t size, std::size_t block,
                  const std::function<void(std::size_t first, std::size_t count)>& body);

}  // namespace akin
