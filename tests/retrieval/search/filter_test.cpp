#include "retrieval/search/filter.h"

#include <map>

#include "support/errors.h"
#include "support/properties.h"

namespace akin {
namespace {

using Fields = std::map<std::string, std::vector<std::string>>;

// The rows that pass, as digits from 1.
std::string Passing(const std::string& filter, const Fields& fields) {
  std::vector<SpecimenId> ids;
  for (std::size_t i = 1; i <= fields.begin()->second.size(); ++i)
    ids.push_back(static_cast<SpecimenId>(i));
  const Selection passing = ApplyFilter(filter, Selection(ids), [&](const std::string& name) {
    if (!fields.contains(name)) throw Error("no field " + name);
    Column column{.name = name, .codes = {0}};
    for (const std::string& value : fields.at(name)) {
      column.codes.push_back(value.empty() ? 0 : column.values.size());
      if (!value.empty()) column.values.push_back(value);
    }
    return std::make_shared<FilterColumn>(std::make_shared<Column>(column));
  });
  std::string digits;
  for (const SpecimenId id : passing.ids()) digits += std::to_string(Slot(id));
  return digits;
}

std::string Passing(const std::string& filter) {
  return Passing(filter, {{"label", {"bee", "Red wasp", "", "it's"}},
                          {"size", {"9", "10", "007", "NA"}},
                          {"cell type", {"A", "a", "", ""}}});
}

TEST(Filter, ComparesTextAndNumbers) {
  EXPECT_EQ(Passing("label = 'bee'"), "1");
  EXPECT_EQ(Passing("label==bee"), "1");
  EXPECT_EQ(Passing("label = “red WASP”"), "2");
  EXPECT_EQ(Passing("label = 'it''s'"), "4");
  EXPECT_EQ(Passing("\"cell type\" = a"), "2");
  EXPECT_EQ(Passing("label != 'bee'"), "234");
  EXPECT_EQ(Passing("size < 10"), "13");
  EXPECT_EQ(Passing("size >= 9.5"), "2");
  EXPECT_EQ(Passing("size > '8'"), "12");
  EXPECT_EQ(Passing("label = ''"), "3");
  EXPECT_EQ(Passing("x = bee", {{"x", {"bee", "bee ", "beetle"}}}), "12");
  EXPECT_EQ(Passing("size = 7"), "3");
  EXPECT_EQ(Passing("size = '7'"), "");
}

TEST(Filter, HasListsTextMatchesAndMissing) {
  EXPECT_EQ(Passing("label IN ('bee', 'fly', \"it's\")"), "14");
  EXPECT_EQ(Passing("size not in (9, 10)"), "34");
  EXPECT_EQ(Passing("label contains 'WASP'"), "2");
  EXPECT_EQ(Passing("label like 'b?e*'"), "1");
  EXPECT_EQ(Passing("label is missing"), "3");
  EXPECT_EQ(Passing("label is not null"), "124");
  EXPECT_EQ(Passing(" "), "1234");
}

TEST(Filter, NotBindsTighterThanAndThanOr) {
  EXPECT_EQ(Passing("label = bee or not size = 9 and size > 9"), "12");
  EXPECT_EQ(Passing("(label = bee or not size = 9) and size > 9"), "2");
}

TEST(Filter, ReadsNumbersAndDatesAsTheWholeColumnShows) {
  EXPECT_EQ(Passing("x > 2", {{"x", {"1,5", "2,125", "3"}}}), "23");
  EXPECT_EQ(Passing("x > 2000", {{"x", {"1,500", "2,125", "3.5"}}}), "2");
  EXPECT_EQ(Passing("x > 2 or x < 0", {{"x", {"1 200,5", "\u22124", "1", "n/a"}}}), "12");
  EXPECT_EQ(Passing("x < 0", {{"x", {"(4.5)", "4.5-", "\u20134.5", "4.5", "-$3", "$(1,200.50)"}}}),
            "12356");
  EXPECT_EQ(Passing("x > 5", {{"x", {"4,50 €", "1.200,00 €", "6"}}}), "23");
  EXPECT_EQ(Passing("x > 5", {{"x", {"4.5 µm", "12µm", "NA"}}}), "2");
  EXPECT_EQ(Passing("x > 4", {{"x", {"４．５", "3", "#DIV/0!"}}}), "1");
  EXPECT_EQ(Passing("x >= 2", {{"x", {"0", "1+", "2+", "3+"}}}), "34");
  EXPECT_EQ(Passing("x = 1", {{"x", {"A1", "1", "1a", "1-fold"}}}), "2");
  for (const char* odd : {"1 2", "about 5", "<0.5", "3-5", "4 cm", "45%", "5-fold", "5 (or so)"}) {
    EXPECT_ERROR(Passing("x > 2", {{"x", {"3", odd}}}), std::string("'") + odd + "' for the field");
  }
  EXPECT_EQ(Passing("x > 2024-01-01", {{"x", {"unknown", "2024-02-02"}}}), "2");
  EXPECT_ERROR(Passing("x > 2024-01-01", {{"x", {"3 Mar 2023", "45364"}}}), "holds no dates");
  EXPECT_ERROR(Passing("x > 2", {{"x", {"1,500", "3"}}}), "decimals or thousands");
  EXPECT_EQ(Passing("x >= 2024-02-01", {{"x", {"02/01/2024", "13/02/2024", "2024-3-1"}}}), "23");
  EXPECT_EQ(Passing("x >= 2024-02-01", {{"x", {"02/01/2024", "01/13/2024"}}}), "1");
  EXPECT_ERROR(Passing("x > 2024-02-01", {{"x", {"02/01/2024"}}}), "the day or with the month");
}

TEST(Filter, SaysWhereItStumbles) {
  EXPECT_ERROR(Passing("label = red wasp"), "where it has 'wasp'");
  EXPECT_ERROR(Passing("label ="), "needs a value where it ends");
  EXPECT_ERROR(Passing("label = 'bee"), "never closes");
  EXPECT_ERROR(Passing("(label = bee"), "needs ')'");
  EXPECT_ERROR(Passing("label > 3"), "holds no numbers");
  EXPECT_ERROR(Passing(std::string(100'000, '(')), "may nest");
}

RC_GTEST_PROP(Filter, AnyWordsGiveRowsOrAMessage, ()) {
  const std::vector<std::string> words{
      "label", "size", "(",    ")",  "=", "<", ">=", "not", "and",      "or",
      "in",    ",",    "like", "is", "'", "“", "*",  "9",   "1/2/2024", "\xff"};
  std::string filter;
  for (const std::string& word :
       *rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(words))) {
    filter += word + *rc::gen::element("", " ");
  }
  try {
    RC_ASSERT(Passing(filter).size() <= 4U);
  } catch (const Error& error) {
    RC_ASSERT(std::string_view(error.what()).size() > 8U);
  }
}

RC_GTEST_PROP(Filter, QuotedTextStaysText, ()) {
  const auto text = rc::gen::nonEmpty(
      rc::gen::container<std::string>(rc::gen::elementOf(std::string("ab'\"`() =,1"))));
  const std::string field = *text;
  const std::string value = *text;
  RC_ASSERT(Passing(QuoteField(field) + " = " + QuoteValue(value), {{field, {"other", value}}}) ==
            "2");
}

struct Expression {
  std::string text;
  std::function<bool(int)> holds;
};

Expression AnyExpression(int depth) {
  const int bound = *rc::gen::inRange(0, 6);
  if (depth == 0) return {"x < " + std::to_string(bound), [bound](int x) { return x < bound; }};
  const Expression a = AnyExpression(depth - 1);
  const Expression b = AnyExpression(depth - 1);
  if (bound % 3 == 0) return {"not " + a.text, [a](int x) { return !a.holds(x); }};
  const bool both = bound % 3 == 1;
  return {"(" + a.text + (both ? " and " : " or ") + b.text + ")",
          [=](int x) { return both ? a.holds(x) && b.holds(x) : a.holds(x) || b.holds(x); }};
}

RC_GTEST_PROP(Filter, AgreesWithTheSameLogicInCode, ()) {
  const Expression expression = AnyExpression(3);
  std::string expected;
  for (int x = 1; x <= 5; ++x) expected += expression.holds(x) ? std::to_string(x) : "";
  RC_ASSERT(Passing(expression.text, {{"x", {"1", "2", "3", "4", "5"}}}) == expected);
}

}  // namespace
}  // namespace akin
