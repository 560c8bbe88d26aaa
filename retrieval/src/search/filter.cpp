#include "retrieval/search/filter.h"

#include <algorithm>
#include <array>
#include <format>
#include <optional>
#include <set>

#include "retrieval/base/error.h"
#include "retrieval/base/text.h"
#include "retrieval/table/values.h"
#include "search/filter_tokens.h"

namespace akin {
namespace {

constexpr int kDeepestNesting = 64;
constexpr std::size_t kLongestFilter = 1 << 20;
constexpr int kMostTests = 1000;

// One flag for each distinct value of a column.
using Flags = std::vector<char>;

template <typename Test>
Flags TestValues(const Column& column, const Test& test) {
  Flags passes(column.values.size());  // No value passes no test.
  for (std::size_t code = 1; code < passes.size(); ++code) passes[code] = test(code);
  return passes;
}

Flags Negated(Flags flags) {
  for (char& flag : flags) flag = static_cast<char>(!flag);
  return flags;
}

std::optional<double> AsNumber(const Token& token) {
  return token.kind == Token::Kind::kWord ? ParseNumber(token.text) : std::nullopt;
}

// Text matches as it is spelled or, where no value is spelled so, in any letter case. So does a
// bare number, and else as a number.
Flags EqualsAny(const FilterColumn& field, const std::vector<Token>& wanted) {
  const Column& column = field.column();
  std::set<std::string_view> asked;
  for (const Token& token : wanted) asked.insert(token.text);
  std::set<std::string_view> spelled;
  for (const std::string& value : column.values) {
    if (asked.contains(value)) spelled.insert(value);
  }
  std::set<std::string, std::less<>> folded;
  std::set<double> numbers;
  for (const Token& token : wanted) {
    if (const auto number = AsNumber(token)) numbers.insert(*number);
    if (!spelled.contains(token.text)) folded.insert(FoldCase(token.text));
  }
  const auto as_numbers =
      numbers.empty() ? std::span<const Numbers::value_type>() : field.numbers();
  const auto as_folded = folded.empty() ? std::span<const std::string>() : field.folded();
  Flags passes = TestValues(column, [&](std::size_t code) {
    const std::string_view value = Trim(column.values[code]);
    return spelled.contains(column.values[code]) || spelled.contains(value) ||
           (!folded.empty() && folded.contains(Trim(as_folded[code]))) ||
           (!numbers.empty() && as_numbers[code] && numbers.contains(*as_numbers[code]));
  });
  passes[0] = static_cast<char>(spelled.contains(""));  // An empty cell is no value.
  return passes;
}

// Whether a sort key starts with a year, as those of dates do.
bool IsDated(std::string_view key) {
  return key.find_first_not_of("0123456789") == 4 && key[4] == '-';
}

// A number is compared only with numbers, and a date only with dates.
Flags Compares(const FilterColumn& field, std::string_view symbol, const Token& bound) {
  const Column& column = field.column();
  // Looked up, since a processor cannot guess which way a measurement will go.
  const std::array outcomes{symbol.starts_with('<'), symbol.ends_with('='),
                            symbol.starts_with('>')};
  const auto holds = [&outcomes](const auto& value, const auto& limit) {
    return outcomes[int{value >= limit} + int{value > limit}];
  };
  const auto require = [&](bool found, std::string_view kind) {
    if (found || column.values.size() == 1) return;
    throw Error(std::format("the field '{}' holds no {} to compare with {}, but text such as '{}'",
                            column.name, kind, bound.text, column.values[1]));
  };
  if (const auto number = ParseNumber(bound.text)) {
    const Numbers& numbers = field.numbers();
    const bool numeric = std::ranges::any_of(numbers, [](auto n) { return n.has_value(); });
    if (numeric || bound.kind == Token::Kind::kWord) {
      require(numeric, "numbers");
      RequireAllRead(column, numbers);
      return TestValues(column, [&](std::size_t code) {
        return numbers[code] && holds(*numbers[code], *number);
      });
    }
  }
  const std::vector<std::string>& keys = field.sort_keys();
  const std::string key = ReadSortKeys({.name = column.name, .values = {bound.text}}).front();
  const auto is_comparable = [&](const std::string& other) {
    return !IsDated(key) || IsDated(other);
  };
  require(std::ranges::any_of(keys, is_comparable), "dates like 2024-12-31");
  return TestValues(column, [&](std::size_t code) {
    return is_comparable(keys[code]) && holds(keys[code], key);
  });
}

class Parser {
 public:
  Parser(std::string_view filter, const ColumnSource& columns, FilterSteps& steps)
      : tokens_(Tokenize(filter)), columns_(columns), steps_(steps) {}

  void Whole() {
    AnyOf(0);
    if (tokens_[next_].kind != Token::Kind::kEnd) Fail("'and', 'or' or the end");
  }

 private:
  void AnyOf(int depth) {
    for (AllOf(depth); Accept("or"); steps_.Or()) AllOf(depth);
  }

  void AllOf(int depth) {
    for (Term(depth); Accept("and"); steps_.And()) Term(depth);
  }

  void Term(int depth) {
    if (depth > kDeepestNesting || ++tests_ > kMostTests) {
      throw UsageError(
          std::format("a filter may nest {} deep and make {} tests; use `in (...)` "
                      "for a long list",
                      kDeepestNesting, kMostTests));
    }
    if (Accept("not")) {
      Term(depth + 1);
      steps_.Not();
    } else if (Accept("(")) {
      AnyOf(depth + 1);
      Expect(")");
    } else {
      const auto field = columns_(Operand("a field").text);
      steps_.Test(field->column(), Test(*field));
    }
  }

  Flags Test(const FilterColumn& field) {
    if (Accept("=") || Accept("==")) return EqualsAny(field, {Operand("a value")});
    if (Accept("!=") || Accept("<>")) return Negated(EqualsAny(field, {Operand("a value")}));
    for (const std::string_view symbol : {"<", "<=", ">", ">="}) {
      if (Accept(symbol)) return Compares(field, symbol, Operand("a value"));
    }
    Accept("is");
    return Accept("not") ? Negated(WordTest(field)) : WordTest(field);
  }

  Flags WordTest(const FilterColumn& field) {
    if (Accept("missing") || Accept("null")) {
      return Negated(TestValues(field.column(), [](std::size_t) { return true; }));
    }
    if (Accept("in")) {
      Expect("(");
      std::vector<Token> wanted{Operand("a value")};
      while (Accept(",")) wanted.push_back(Operand("a value"));
      Expect(")");
      return EqualsAny(field, wanted);
    }
    const bool contains = Accept("contains");
    if (!contains && !Accept("like")) Fail("=, !=, <, >, in, contains, like or 'is missing'");
    const std::string text = FoldCase(Operand("some text").text);
    const std::vector<std::string>& values = field.folded();
    return TestValues(field.column(), [&](std::size_t code) {
      const std::string& value = values[code];
      return contains ? value.find(text) != std::string::npos : MatchesPattern(value, text);
    });
  }

  bool Accept(std::string_view text) {
    const Token& token = tokens_[next_];
    if (token.kind == Token::Kind::kQuoted || FoldCase(token.text) != text) return false;
    ++next_;
    return true;
  }

  void Expect(std::string_view symbol) {
    if (!Accept(symbol)) Fail(std::format("'{}'", symbol));
  }

  const Token& Operand(std::string_view what) {
    const Token::Kind kind = tokens_[next_].kind;
    if (kind != Token::Kind::kWord && kind != Token::Kind::kQuoted) Fail(what);
    return tokens_[next_++];
  }

  [[noreturn]] void Fail(std::string_view expected) const {
    const Token& token = tokens_[next_];
    throw UsageError(std::format(
        "the filter needs {} where it {}; write it like: label = 'red cell' and size > 12",
        expected,
        token.kind == Token::Kind::kEnd ? "ends" : "has " + QuoteValue(token.text.substr(0, 40))));
  }

  std::vector<Token> tokens_;
  std::size_t next_ = 0;
  int tests_ = 0;
  const ColumnSource& columns_;
  FilterSteps& steps_;
};

// Evaluates a column at a time, with a flag for each specimen.
class Evaluator final : public FilterSteps {
 public:
  explicit Evaluator(const Selection& among) : among_(among) {}

  void Test(const Column& column, std::span<const char> passes) override {
    std::ranges::transform(among_.ids(), stack_.emplace_back(among_.size()).begin(),
                           [&](SpecimenId id) { return passes[column.CodeOf(id)]; });
  }
  void Not() override { stack_.back() = Negated(std::move(stack_.back())); }
  void And() override { Join(std::bit_and()); }
  void Or() override { Join(std::bit_or()); }

  Selection Passed() const { return among_.Flagged(stack_.back()); }

 private:
  template <typename Operation>
  void Join(Operation operation) {
    const Flags right = std::move(stack_.back());
    stack_.pop_back();
    std::ranges::transform(stack_.back(), right, stack_.back().begin(), operation);
  }

  const Selection& among_;
  std::vector<Flags> stack_;
};

}  // namespace

void ReadFilter(std::string_view filter, const ColumnSource& columns, FilterSteps& steps) {
  if (filter.size() > kLongestFilter) throw UsageError("a filter may be 1 MB long at most");
  Parser(filter, columns, steps).Whole();
}

Selection ApplyFilter(std::string_view filter, const Selection& among,
                      const ColumnSource& columns) {
  if (Trim(filter).empty()) return among;
  Evaluator evaluator(among);
  ReadFilter(filter, columns, evaluator);
  return evaluator.Passed();
}

}  // namespace akin
