#include "search/filter_tokens.h"

#include <algorithm>
#include <array>
#include <format>

#include "retrieval/base/error.h"
#include "retrieval/base/text.h"
#include "retrieval/search/filter.h"

namespace akin {
namespace {

struct Quotes {
  std::string_view open;
  std::string_view close;
};

// Word processors and some keyboards type the curly ones.
constexpr auto kQuotes =
    std::to_array<Quotes>({{"'", "'"}, {"\"", "\""}, {"`", "`"}, {"‘", "’"}, {"“", "”"}});
constexpr auto kSymbols =
    std::to_array<std::string_view>({"<=", ">=", "<>", "!=", "==", "=", "<", ">", "(", ")", ","});
constexpr std::string_view kWordEnds = " \t\r\n<>=!(),'\"`";

// A closing quote that is doubled stands for itself.
std::string TakeQuoted(std::string_view& rest, const Quotes& quotes) {
  const std::string_view start = rest;
  rest.remove_prefix(quotes.open.size());
  std::string text;
  while (true) {
    const std::size_t end = rest.find(quotes.close);
    if (end == std::string_view::npos) {
      throw UsageError(std::format("the filter never closes the quote at {}", start.substr(0, 30)));
    }
    text += rest.substr(0, end);
    rest.remove_prefix(end + quotes.close.size());
    if (!rest.starts_with(quotes.close)) return text;
    text += quotes.close;
    rest.remove_prefix(quotes.close.size());
  }
}

}  // namespace

std::vector<Token> Tokenize(std::string_view filter) {
  std::vector<Token> tokens;
  for (std::string_view rest = Trim(filter); !rest.empty(); rest = Trim(rest)) {
    const auto starts = [&](std::string_view prefix) { return rest.starts_with(prefix); };
    if (const auto quotes = std::ranges::find_if(kQuotes, starts, &Quotes::open);
        quotes != kQuotes.end()) {
      tokens.push_back({Token::Kind::kQuoted, TakeQuoted(rest, *quotes)});
      continue;
    }
    const auto symbol = std::ranges::find_if(kSymbols, starts);
    const bool is_symbol = symbol != kSymbols.end();
    const std::string_view text =
        is_symbol ? *symbol : rest.substr(0, rest.find_first_of(kWordEnds, 1));
    tokens.push_back({is_symbol ? Token::Kind::kSymbol : Token::Kind::kWord, std::string(text)});
    rest.remove_prefix(text.size());
  }
  tokens.emplace_back();
  return tokens;
}

std::string QuoteField(std::string_view name) {
  const bool plain =
      !name.empty() && FoldCase(name) != "not" && std::ranges::all_of(name, [](unsigned char c) {
        return c < 0x80 && (std::isalnum(c) != 0 || c == '_');
      });
  return plain ? std::string(name) : Quote(name, '"');
}

std::string QuoteValue(std::string_view value) { return Quote(value, '\''); }

}  // namespace akin
