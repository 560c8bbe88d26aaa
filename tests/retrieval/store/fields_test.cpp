#include "retrieval/store/fields.h"

#include <map>
#include <random>

#include "retrieval/store/columns.h"
#include "store/database.h"
#include "support/errors.h"
#include "support/folders.h"
#include "support/properties.h"
#include "support/vectors.h"

namespace akin {
namespace {

class Fields : public testing::Test {
 protected:
  Edit Set(std::size_t image, const std::string& value, std::string_view source = "test",
           std::string_view protect = "") {
    return ApplyEdit(library, source, {{{"Label", {{ids[image], value}}}}}, protect);
  }
  std::string Get(std::size_t image) { return ReadColumn(library, "label").ValueOf(ids[image]); }

  TempFolder temp;
  Library library{temp / "library", OpenMode::kCreate};
  std::vector<SpecimenId> ids = ImportRows(library, {1, 2, 3}, 1);
};

TEST_F(Fields, AValueKeepsItsSourceAndWhatItReplaced) {
  Set(0, "wasp", "table a.csv");
  Set(0, "'); DROP TABLE fields; --", kWindowSource);
  const FieldValue value = ReadFields(library, ids[0]).at(0);
  EXPECT_EQ(value.field, "Label");
  EXPECT_EQ(value.value, "'); DROP TABLE fields; --");
  EXPECT_EQ(value.source, kWindowSource);
  EXPECT_EQ(value.replaced, "wasp");
  EXPECT_NE(value.author, "");
  EXPECT_GT(value.time, 1'700'000'000);
}

TEST_F(Fields, AProtectedSourceIsKeptAndCounted) {
  Set(0, "bee", kWindowSource);
  EXPECT_EQ(Set(0, "wasp", "table", kWindowSource).kept, 1);
  EXPECT_EQ(Get(0), "bee");
}

TEST_F(Fields, UndoingAnOldEditSparesLaterWork) {
  const Edit first = ApplyEdit(library, "test", {{{"label", {{ids[0], "bee"}, {ids[1], "bee"}}}}});
  Set(1, "wasp");
  EXPECT_EQ(UndoEdit(library, first.id), 1);
  EXPECT_EQ(Get(0), "");
  EXPECT_EQ(Get(1), "wasp");
}

TEST_F(Fields, UndoingNewValuesLeavesNoRows) {
  const Edit edit = Set(0, "bee");
  UndoEdit(library, edit.id);
  EXPECT_FALSE(library.database().Read(
      [](Connection& connection) { return Sql(connection, "SELECT 1 FROM field_values").Next(); }));
  RedoEdit(library, edit.id);
  EXPECT_EQ(Get(0), "bee");
}

TEST_F(Fields, AFewSpecimensGetTheirValuesOfEveryField) {
  const auto more = ImportRows(library, std::vector<float>(40, 1), 1, /*first=*/3);
  ApplyEdit(library, "test",
            {{{"Site", {{more[5], "kew"}, {more[9], "ely"}}}, {"size", {{more[9], "7"}}}}});
  const std::vector<Column> columns = ReadColumns(library, {{more[9], more[5]}});
  ASSERT_EQ(columns.size(), 2);
  EXPECT_EQ(columns[0].name, "Site");
  EXPECT_EQ(columns[0].ValueOf(more[5]), "kew");
  EXPECT_EQ(columns[0].ValueOf(more[9]), "ely");
  EXPECT_EQ(columns[1].ValueOf(more[5]), "");
  EXPECT_EQ(columns[1].ValueOf(more[9]), "7");
}

TEST_F(Fields, AnUnknownFieldListsTheKnownOnes) {
  Set(0, "bee");
  EXPECT_ERROR(ReadColumn(library, "lable"), "no field 'lable'; this library has: Label");
  EXPECT_ERROR(ApplyEdit(library, "test", {{{"Path", {{ids[0], "x"}}}}}), "names the image itself");
}

// Sparse and dense edits, in any order and with repeats, take different ways through the store.
TEST_F(Fields, ALargeEditIsTheSameAsItsValuesOneByOne) {
  const std::vector<SpecimenId> many = ImportRows(library, std::vector<float>(250, 1), 1);
  std::map<SpecimenId, std::string> expected;
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): to be repeatable.
  for (const int size : {3, 30, 3, 400, 30, 3, 400}) {
    const auto before = expected;
    FieldChange change{"label"};
    for (int count = size; count > 0; --count) {
      const SpecimenId id = many[random() % many.size()];
      expected[id] = std::string(random() % 3, 'a');
      change.values.emplace_back(id, expected[id]);
    }
    const Edit edit = ApplyEdit(library, "test", {&change, 1});
    const Column column = ReadColumn(library, "label");
    std::size_t changed = 0;
    for (const SpecimenId id : many) {
      ASSERT_EQ(column.ValueOf(id), expected[id]);
      changed += expected[id] != (before.contains(id) ? before.at(id) : "") ? 1 : 0;
    }
    EXPECT_EQ(edit.changed, changed);
  }
}

RC_GTEST_FIXTURE_PROP(Fields, UndoAndRedoRetraceEveryState, ()) {
  Set(0, "start");
  const auto state = [&] { return std::vector{Get(0), Get(1), Get(2)}; };
  std::vector<std::vector<std::string>> states{state()};
  std::vector<EditId> edits;
  for (int step = *rc::gen::inRange(1, 6); step > 0; --step) {
    const auto image = *rc::gen::inRange<std::size_t>(0, 3);
    const auto value = *rc::gen::element<std::string>("", "a", "b");
    edits.push_back(Set(image, value).id);
    states.push_back(states.back());
    states.back()[image] = value;
  }
  for (std::size_t i = edits.size(); i > 0; --i) {
    RC_ASSERT(state() == states[i]);
    UndoEdit(library, edits[i - 1]);
  }
  for (std::size_t i = 0; i < edits.size(); ++i) {
    RC_ASSERT(state() == states[i]);
    RedoEdit(library, edits[i]);
  }
  RC_ASSERT(state() == states.back());
}

}  // namespace
}  // namespace akin
