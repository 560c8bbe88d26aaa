#include "workspace/completing.h"

#include <algorithm>
#include <array>

#include "retrieval/base/text.h"
#include "retrieval/search/filter.h"
#include "retrieval/store/column_state.h"

namespace akin {
namespace {

// A field with more values than this holds names or measurements, which nobody picks from a list.
constexpr std::size_t kMostValuesSearched = 5000;

constexpr auto kComparisons =
    std::to_array<std::string_view>({"= ", "!= ", "contains ", "> ", "< ", "is missing"});

// Where the test that is being typed starts: after the last `and`, `or`, `not` or `(` that is
// neither quoted nor inside a test.
std::size_t LastTestStart(std::string_view text) {
  std::size_t start = 0;
  char quote = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto word_ends = [&](std::string_view word) {
      return i >= word.size() && FoldCase(text.substr(i - word.size(), word.size())) == word;
    };
    if (quote != 0) {
      if (text[i] == quote) quote = 0;
    } else if (text[i] == '\'' || text[i] == '"') {
      quote = text[i];
    } else if (i == start ? text[i] == '(' || text[i] == ' '
                          : text[i] == ' ' && (word_ends(" and") || word_ends(" or") ||
                                               (i == start + 3 && word_ends("not")))) {
      start = i + 1;
    }
  }
  return start;
}

// Those that hold `part`: an exact match first, then those that start with it.
std::vector<std::string> Matching(std::span<const std::string> names, std::string_view part) {
  const std::string key = FoldCase(part);
  std::vector<std::pair<int, std::string>> ranked;
  for (const std::string& name : names) {
    const std::string folded = FoldCase(name);
    const std::size_t at = folded.find(key);
    if (name.empty() || at == std::string::npos) continue;
    ranked.emplace_back(folded == key ? 0 : at == 0 ? 1 : 2, name);
  }
  std::ranges::sort(ranked);
  std::vector<std::string> matches;
  matches.reserve(ranked.size());
  for (auto& [rank, name] : ranked) matches.push_back(std::move(name));
  return matches;
}

class Completer {
 public:
  Completer(Workspace& workspace, std::string_view typed, std::size_t most)
      : workspace_(workspace),
        most_(most),
        head_(typed.substr(0, LastTestStart(typed))),
        test_(typed.substr(head_.size())),
        fields_(FieldNames(workspace.library())),
        result_{.typed = std::string(typed)} {
    // What follows from the path comes after what people have said.
    std::ranges::stable_partition(fields_, [](const auto& field) { return field != "folder"; });
    fields_.emplace_back("path");
  }

  FilterOffers Complete() && {
    for (const std::string& field : fields_) {
      const std::string name = QuoteField(field);
      const std::string_view rest = test_.substr(std::min(name.size(), test_.size()));
      if (FoldCase(test_.substr(0, name.size())) == FoldCase(name) &&
          rest.find_first_of(" =!<>") == 0) {
        AfterField(field, Trim(rest));
        return std::move(result_);
      }
    }
    if (test_.find_first_of("=<>()'\"") == std::string_view::npos) FromWords(Trim(test_));
    return std::move(result_);
  }

 private:
  void Offer(std::string test) {
    if (result_.offers.size() == most_) return;
    const bool finished = !test.ends_with(' ');
    result_.offers.push_back({std::string(head_) + test, std::move(test), finished});
  }

  std::vector<std::string> Values(const std::string& field, std::string_view part) {
    if (field == "path") return {};
    const Library& library = workspace_.library();
    const bool many = *workspace_.Remember("many " + field, library.revision(), [&] {
      return PlainlyExceeds(library, field, kMostValuesSearched);
    });
    if (many) return {};
    const auto column = workspace_.column(field);
    if (column->values.size() > kMostValuesSearched) return {};
    return Matching(column->values, part);
  }

  void AfterField(const std::string& field, std::string_view rest) {
    const std::string start = QuoteField(field) + ' ';
    for (const std::string_view symbol : {"=", "!="}) {
      if (!rest.starts_with(symbol)) continue;
      std::string_view part = Trim(rest.substr(symbol.size()));
      if (part.starts_with('\'')) part.remove_prefix(1);
      for (const std::string& value : Values(field, part)) {
        Offer(start + std::string(symbol) + ' ' + QuoteValue(value));
      }
      return;
    }
    for (const std::string_view comparison : kComparisons) {
      if (comparison.starts_with(rest) && Trim(comparison) != rest) {
        Offer(start + std::string(comparison));
      }
    }
  }

  void FromWords(std::string_view words) {
    result_.mere_words = !words.empty();
    for (const std::string& field : words.empty() ? fields_ : Matching(fields_, words)) {
      Offer(QuoteField(field) + (field == "path" ? " contains " : " = "));
    }
    if (words.empty()) return;
    for (const std::string& field : fields_) {
      for (const std::string& value : Values(field, words)) {
        if (result_.offers.size() + 1 < most_) Offer(FieldIs(field, value));
      }
    }
    Offer("path contains " + QuoteValue(words));
  }

  Workspace& workspace_;
  std::size_t most_;
  std::string_view head_;
  std::string_view test_;
  std::vector<std::string> fields_;
  FilterOffers result_;
};

}  // namespace

FilterOffers CompleteFilter(Workspace& workspace, std::string_view typed, std::size_t most) {
  return Completer(workspace, typed, most).Complete();
}

std::string FieldIs(std::string_view field, std::string_view value) {
  return QuoteField(field) + (value.empty() ? " is missing" : " = " + QuoteValue(value));
}

std::string AlsoFilter(std::string_view filter, std::string_view field, std::string_view value) {
  const std::string text(filter);
  const bool is_choice =
      text.starts_with(QuoteField(field) + ' ') && text.find(") and ") == std::string::npos;
  return (is_choice ? text + " or " : '(' + text + ") and ") + FieldIs(field, value);
}

}  // namespace akin
