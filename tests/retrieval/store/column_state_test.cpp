#include "retrieval/store/column_state.h"

#include "support/folders.h"
#include "support/properties.h"
#include "support/vectors.h"

namespace akin {
namespace {

class ColumnStates : public testing::Test {
 protected:
  ColumnStates() {
    Set("label", 0, "bee");
    Set("site", 0, "Kew");
  }

  EditId Set(const std::string& field, std::size_t image, const std::string& value) {
    return ApplyEdit(library, "test", {{{field, {{ids[image], value}}}}}).id;
  }

  TempFolder temp;
  Library library{temp / "library", OpenMode::kCreate};
  std::vector<SpecimenId> ids = ImportRows(library, {1, 2, 3, 4}, 1);
};

RC_GTEST_FIXTURE_PROP(ColumnStates, FollowingAnyEditsGivesWhatReadingAfreshDoes, ()) {
  ColumnState state = FollowColumn(library, "label");
  std::vector<EditId> edits;
  for (int step = *rc::gen::inRange(1, 16); step > 0; --step) {
    const int kind = edits.empty() ? 0 : *rc::gen::inRange(0, 4);
    if (kind < 2) {
      edits.push_back(Set(*rc::gen::element<std::string>("label", "site"),
                          *rc::gen::elementOf(std::vector<std::size_t>{0, 1, 2, 3}),
                          *rc::gen::element<std::string>("", "ant", "bee", "wasp")));
    } else {
      (kind == 2 ? UndoEdit : RedoEdit)(library, *rc::gen::elementOf(edits));
    }
    if (*rc::gen::arbitrary<bool>()) continue;
    state = FollowColumn(library, "label", state);
    const Column fresh = ReadColumn(library, "label");
    RC_ASSERT(state.column->values == fresh.values);
    for (const SpecimenId id : ids) RC_ASSERT(state.column->CodeOf(id) == fresh.CodeOf(id));
  }
}

TEST_F(ColumnStates, AnEditLeavesOtherColumnsAloneButNewImagesDoNot) {
  const ColumnState site = FollowColumn(library, "site");
  const ColumnState path = FollowColumn(library, "path");
  UndoEdit(library, Set("label", 1, "wasp"));
  EXPECT_EQ(FollowColumn(library, "site", site).column, site.column);
  EXPECT_EQ(FollowColumn(library, "path", path).column, path.column);
  const SpecimenId added = ImportRows(library, {5}, 1, 4).at(0);
  EXPECT_EQ(FollowColumn(library, "path", path).column->ValueOf(added), "v4");
}

TEST_F(ColumnStates, ManyDifferentValuesAreSeenEarly) {
  for (std::size_t image = 0; image < 4; ++image) Set("size", image, std::to_string(image));
  EXPECT_TRUE(PlainlyExceeds(library, "Size", 3));
  EXPECT_FALSE(PlainlyExceeds(library, "size", 4));
}

}  // namespace
}  // namespace akin
