#pragma once

#include <span>
#include <string>
#include <vector>

#include "retrieval/store/library.h"

namespace akin {

// Locate, for many names: the library's own are looked up together.
std::vector<Specimen> LocateAll(const Library& library, std::span<const std::string> names);

}  // namespace akin
