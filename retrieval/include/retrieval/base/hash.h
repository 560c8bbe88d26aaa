#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace akin {

// XXH3, 64 bits: notices damage.
std::uint64_t Checksum(std::string_view bytes);

// XXH3, 128 bits, as 32 hexadecimal digits: tells contents apart.
std::string ContentHash(std::string_view bytes);

}  // namespace akin
