#pragma once

#include <filesystem>

namespace akin {

// Tries the absolute paths under which a library may hold a file, and returns the first answer that
// is not false. Roots are canonical but links inside them are not resolved, so each leading part of
// the path is resolved in turn.
template <typename Try>
auto FirstSpelling(const std::filesystem::path& file, const Try& answer) -> decltype(answer(file)) {
  namespace fs = std::filesystem;
  const fs::path absolute = fs::absolute(file);
  if (const auto found = answer(absolute.lexically_normal())) return found;
  fs::path leading;
  for (const fs::path& step : absolute) {
    leading /= step;
    std::error_code absent;
    const fs::path resolved = fs::canonical(leading, absent);
    if (absent) break;
    if (resolved == leading) continue;
    const fs::path whole = resolved.native() + absolute.native().substr(leading.native().size());
    if (const auto found = answer(whole.lexically_normal())) return found;
  }
  return {};
}

}  // namespace akin
