#pragma once

#include <filesystem>
#include <functional>
#include <ostream>

namespace akin {

// WriteFile, for contents that are too large to hold at once.
void StreamFile(const std::filesystem::path& path, const std::function<void(std::ostream&)>& write);

}  // namespace akin
