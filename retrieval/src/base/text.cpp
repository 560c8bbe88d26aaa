#include "retrieval/base/text.h"

#include <glib.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <format>
#include <memory>

namespace akin {
namespace {

std::string Take(char* text) {
  const std::unique_ptr<char, decltype(&g_free)> owner(text, g_free);
  return text;
}

bool IsAscii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char c) { return c > 0 && c < 0x80; });
}

}  // namespace

bool IsUtf8(std::string_view text) {
  return g_utf8_validate_len(text.data(), text.size(), nullptr);
}

std::string EscapeInvalidBytes(std::string_view text,
                               const std::function<std::string(unsigned char)>& escape) {
  std::string valid;
  const char* end = nullptr;
  while (!text.empty() && !g_utf8_validate_len(text.data(), text.size(), &end)) {
    valid.append(text.substr(0, end - text.data())).append(escape(*end));
    text.remove_prefix(end - text.data() + 1);
  }
  return valid.append(text);
}

std::string Printable(std::string_view name) {
  return EscapeInvalidBytes(name,
                            [](unsigned char byte) { return std::format("\\x{:02x}", byte); });
}

std::string NameKey(std::string_view name) {
  if (IsAscii(name)) return std::string(name);
  return Take(g_utf8_normalize(Printable(name).c_str(), -1, G_NORMALIZE_NFC));
}

std::string FoldCase(std::string_view text) {
  std::string key = NameKey(text);
  if (!IsAscii(key)) return Take(g_utf8_casefold(key.c_str(), -1));
  std::ranges::transform(key, key.begin(), g_ascii_tolower);
  return key;
}

std::string_view Trim(std::string_view text) {
  constexpr std::string_view kBlank = " \t\r\n";
  const std::size_t first = text.find_first_not_of(kBlank);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kBlank) - first + 1);
}

std::optional<double> ParseNumber(std::string_view text) {
  text = Trim(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double number = 0;
  const char* last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != last || !std::isfinite(number)) return std::nullopt;
  return number;
}

std::string CountOf(std::size_t count, std::string_view noun) {
  std::string digits = std::to_string(count);
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, ",");
  return std::format("{} {}{}", digits, noun, count == 1 ? "" : "s");
}

std::string FormatBytes(std::size_t bytes) { return Take(g_format_size(bytes)); }

std::string Quote(std::string_view text, char quote) {
  std::string quoted(1, quote);
  for (const char c : text) quoted.append(c == quote ? 2 : 1, c);
  return quoted + quote;
}

bool MatchesPattern(const std::string& text, std::string pattern) {
  std::ranges::replace(pattern, '%', '*');
  return g_pattern_match_simple(pattern.c_str(), text.c_str());
}

std::string EscapeHtml(std::string_view text) {
  return Take(g_markup_escape_text(Printable(text).c_str(), -1));
}

std::string Base64(std::string_view bytes) {
  return Take(g_base64_encode(reinterpret_cast<const guchar*>(bytes.data()), bytes.size()));
}

}  // namespace akin
