#pragma once

#include <filesystem>
#include <vector>

#include "retrieval/store/library.h"

namespace akin {

// The files that indexing `folder` would try. What it would report instead is added to `skipped`.
std::vector<std::filesystem::path> ListImages(const std::filesystem::path& folder,
                                              std::vector<SkippedFile>& skipped);

}  // namespace akin
