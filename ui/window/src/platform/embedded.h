#pragma once

#include <span>

// Files from assets/, built into the program so that it runs from anywhere.

namespace akin {

std::span<const unsigned char> EmbeddedRegularFont();
std::span<const unsigned char> EmbeddedStrongFont();
std::span<const unsigned char> EmbeddedIconFont();
std::span<const unsigned char> EmbeddedAppIcon();

}  // namespace akin
