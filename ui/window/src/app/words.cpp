#include "app/words.h"

#include <glib.h>

#include <array>
#include <cstdio>
#include <filesystem>

#include "retrieval/base/text.h"

namespace akin {

std::string WithCommas(std::size_t number) {
  const std::string counted = CountOf(number, "");
  return counted.substr(0, counted.find(' '));
}

std::string Decimal(double number, int places) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.*f", places, number);
  return text.data();
}

std::string FileNameOf(std::string_view image) {
  return Printable(std::filesystem::path(image).filename().string());
}

std::string FolderOf(std::string_view image) {
  return Printable(std::filesystem::path(image).parent_path().string());
}

std::string DateAndTime(std::int64_t seconds_since_1970) {
  GDateTime* time = g_date_time_new_from_unix_local(seconds_since_1970);
  if (time == nullptr) return "";
  char* text = g_date_time_format(time, "%Y-%m-%d %H:%M");
  std::string copy = text;
  g_free(text);
  g_date_time_unref(time);
  return copy;
}

}  // namespace akin
