#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace akin {

bool IsUtf8(std::string_view text);

// Valid UTF-8: each byte that is not part of a character becomes what `escape` makes of it.
std::string EscapeInvalidBytes(std::string_view text,
                               const std::function<std::string(unsigned char)>& escape);

// A file name as it can be shown or put in a table: a stray byte becomes `\xe4`.
std::string Printable(std::string_view name);

// Equal for the spellings of one name: composed or decomposed, raw or Printable.
std::string NameKey(std::string_view name);

// NameKey, without letter case.
std::string FoldCase(std::string_view text);

std::string_view Trim(std::string_view text);

// The finite number that the whole text spells, if any.
std::optional<double> ParseNumber(std::string_view text);

// "1 image", "1,204 images".
std::string CountOf(std::size_t count, std::string_view noun);

// "1.2 GB".
std::string FormatBytes(std::size_t bytes);

// Between two `quote`s, with each one inside doubled.
std::string Quote(std::string_view text, char quote);

// Whether the whole text fits a pattern in which * or % stands for any text and ? for a character.
bool MatchesPattern(const std::string& text, std::string pattern);

std::string EscapeHtml(std::string_view text);
std::string Base64(std::string_view bytes);

}  // namespace akin
