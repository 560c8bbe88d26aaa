#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace akin {

struct Token {
  enum class Kind { kWord, kQuoted, kSymbol, kEnd };
  Kind kind = Kind::kEnd;
  std::string text;  // Without its quotes.
};

// The last token is kEnd. Throws UsageError for an open quote.
std::vector<Token> Tokenize(std::string_view filter);

}  // namespace akin
