#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "workspace/wording.h"

namespace akin {

std::string WithCommas(std::size_t number);
std::string Decimal(double number, int places);

// Of an image's name, fit to be shown.
std::string FileNameOf(std::string_view image);
std::string FolderOf(std::string_view image);

// In the local time zone.
std::string DateAndTime(std::int64_t seconds_since_1970);

}  // namespace akin
