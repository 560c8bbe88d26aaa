#include "workspace/completing.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "support/folders.h"
#include "support/vectors.h"
#include "workspace/browsing.h"

namespace akin {
namespace {

using testing::Contains;
using testing::ElementsAre;

class Completing : public testing::Test {
 protected:
  Completing() {
    const auto ids = ImportRows(workspace.library(), ClusteredVectors({.count = 3}), 16);
    const std::vector<FieldChange> changes{
        {"label", {{ids[0], "Cooper's hawk"}, {ids[1], "hawk"}, {ids[2], "black and white"}}},
        {"wing span", {{ids[0], "70"}}}};
    ApplyEdit(workspace.library(), "test", changes);
  }

  std::vector<std::string> Offers(std::string_view typed) {
    std::vector<std::string> filters;
    for (const auto& offer : CompleteFilter(workspace, typed).offers)
      filters.push_back(offer.filter);
    return filters;
  }

  TempFolder folder;
  Workspace workspace{folder.path(), {OpenMode::kCreate}};
};

TEST_F(Completing, WordsFindValuesWithTheExactOneFirst) {
  EXPECT_THAT(Offers("HAWK"),
              ElementsAre("label = 'hawk'", "label = 'Cooper''s hawk'", "path contains 'HAWK'"));
  EXPECT_EQ(Browse(workspace, {Offers("coop").front()}).size(), 1);
}

TEST_F(Completing, LeadsFromFieldToComparisonToValue) {
  EXPECT_THAT(Offers("win"), Contains("\"wing span\" = "));
  EXPECT_THAT(Offers("label is"), ElementsAre("label is missing"));
  EXPECT_THAT(Offers("label != 'bl"), ElementsAre("label != 'black and white'"));
}

TEST_F(Completing, CompletesOnlyTheLastTest) {
  EXPECT_THAT(Offers("label = 'black and w"), ElementsAre("label = 'black and white'"));
  EXPECT_THAT(Offers("label = hawk or (not 70"),
              Contains("label = hawk or (not \"wing span\" = '70'"));
  EXPECT_FALSE(CompleteFilter(workspace, "label = hawk").mere_words);
}

TEST_F(Completing, ValuesOfOneFieldWidenAndAnotherFieldNarrows) {
  const std::string hawks = AlsoFilter(FieldIs("label", "hawk"), "label", "Cooper's hawk");
  EXPECT_EQ(Browse(workspace, {hawks}).size(), 2);
  EXPECT_EQ(Browse(workspace, {AlsoFilter(hawks, "wing span", "")}).size(), 1);
}

RC_GTEST_FIXTURE_PROP(Completing, AnyTextIsAnswered, (const std::string& typed)) {
  for (const FilterOffer& offer : CompleteFilter(workspace, typed).offers) {
    RC_ASSERT(offer.filter.ends_with(offer.test));
    if (offer.finished) Browse(workspace, {offer.test});  // Throws unless it is a filter.
  }
}

}  // namespace
}  // namespace akin
