#pragma once

#include <filesystem>

namespace akin {

// As a library would have it for a root, though it need not exist.
inline std::filesystem::path ResolvedFolder(const std::filesystem::path& path) {
  const auto real = std::filesystem::weakly_canonical(std::filesystem::absolute(path));
  return real.has_filename() ? real : real.parent_path();
}

}  // namespace akin
