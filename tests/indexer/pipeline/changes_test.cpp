#include <rapidcheck.h>

#include <format>

#include "indexer/pipeline/fixture.h"
#include "retrieval/base/files.h"

namespace akin {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Changes : public IndexTest {
 protected:
  Changes() {
    Put("photos/a.png", 1);
    Put("photos/b.png", 2);
    Put("photos/c.png", 3);
    Index();
    Label("photos/a.png", "first");
  }
};

TEST_F(Changes, CostNothingWhereThereAreNone) {
  const Revision before = library.revision();
  EXPECT_EQ(Index({}), (Counts{.unchanged = 3}));
  EXPECT_EQ(model_loads, 0);
  EXPECT_EQ(library.revision(), before);
}

TEST_F(Changes, CostOnlyTheFilesThatAreNewOrDifferent) {
  Put("photos/a.png", 9);
  Put("photos/b.png", 2);  // Touched.
  fs::remove(home / "photos/c.png");
  Put("photos/d.png", 4);
  EXPECT_EQ(Index(), (Counts{.added = 1, .changed = 1, .unchanged = 1, .missing = 1}));
  EXPECT_EQ(encoder.embedded, 2);
  EXPECT_EQ(Contents(), (Shades{{"photos/a.png", 9}, {"photos/b.png", 2}, {"photos/d.png", 4}}));
  EXPECT_EQ(Field("photos/a.png", "label"), "first");
}

TEST_F(Changes, BringAMissingFileBackWithItsLabels) {
  for (const std::string name : {"photos/a.png", "photos/renamed.png"}) {
    fs::remove(home / "photos/a.png");
    EXPECT_EQ(Index(), (Counts{.unchanged = 2, .missing = 1}));
    EXPECT_EQ(library.Count().missing, 1);
    Put(name, 1);
    EXPECT_EQ(Index().missing, 0);
    EXPECT_EQ(model_loads, 0);
    EXPECT_EQ(Field(name, "label"), "first");
  }
}

TEST_F(Changes, FollowAFileToAnotherRoot) {
  const SpecimenId id = Id("photos/a.png");
  Move("photos/a.png", "sorted/wasps/1.png");
  EXPECT_EQ(Index({"sorted"}), (Counts{.moved = 1}));
  EXPECT_EQ(model_loads, 0);
  EXPECT_EQ(Id("sorted/wasps/1.png"), id);
  EXPECT_EQ(Field("sorted/wasps/1.png", "folder"), "wasps");
  EXPECT_EQ(Index({}), (Counts{.unchanged = 3}));
}

TEST_F(Changes, TakeACopyForANewImage) {
  Put("copies/a.png", 1);
  EXPECT_EQ(Index({"copies"}), (Counts{.added = 1}));
  EXPECT_EQ(Field("photos/a.png", "label"), "first");
  EXPECT_EQ(Field("copies/a.png", "label"), "");
}

TEST_F(Changes, KeepLabelsWithThePictureWhenFilesAreRenumbered) {
  Move("photos/b.png", "photos/c.png");
  Move("photos/a.png", "photos/b.png");
  Put("photos/a.png", 7);
  EXPECT_EQ(Index(), (Counts{.added = 1, .moved = 2, .missing = 1}));
  EXPECT_EQ(Field("photos/b.png", "label"), "first");
  EXPECT_EQ(Field("photos/a.png", "label"), "");
  EXPECT_EQ(Index(), (Counts{.unchanged = 3, .missing = 1}));
}

TEST_F(Changes, TellIdenticalFilesApartByName) {
  Put("photos/z.png", 1);
  Index();
  Move("photos/a.png", "photos/2/a.png");
  Move("photos/z.png", "photos/1/z.png");
  EXPECT_EQ(Index().moved, 2);
  EXPECT_EQ(Field("photos/2/a.png", "label"), "first");
}

TEST_F(Changes, FollowAMovedRootInOneStep) {
  Move("photos", "elsewhere");
  fs::remove(home / "elsewhere/c.png");
  EXPECT_EQ(Index({"elsewhere"}), (Counts{.moved = 2, .missing = 1}));
  EXPECT_EQ(Field("elsewhere/a.png", "label"), "first");
  EXPECT_EQ(library.Roots().size(), 1);
  EXPECT_EQ(Index({}), (Counts{.unchanged = 2, .missing = 1}));
}

TEST_F(Changes, FindTheRightOneOfManyFolders) {
  const std::vector<std::string> folders{"a", "a b", "a-", "a.x", "ab", "a0/c"};
  int shade = 10;
  for (const std::string& folder : folders) Put(folder + "/z/1.png", ++shade);
  EXPECT_EQ(Index(folders), (Counts{.added = 6}));
  fs::remove(home / "a b/z/1.png");
  EXPECT_EQ(Index(folders), (Counts{.unchanged = 5, .missing = 1}));
  EXPECT_EQ(Contents().at("a-/z/1.png"), 13);
}

TEST_F(Changes, LeaveAnOfflineRootAlone) {
  const Shades before = Contents();
  Move("photos", "away");
  EXPECT_THAT(Failure(), HasSubstr("offline"));
  fs::create_directory(home / "photos");
  PutBytes("photos/.DS_Store", "litter");
  EXPECT_THAT(Failure({}), HasSubstr("offline"));
  EXPECT_EQ(Contents(), before);
  Put("copies/a.png", 1);
  EXPECT_EQ(Index({"copies"}), (Counts{.added = 1}));
  EXPECT_EQ(Field("photos/a.png", "label"), "first");
}

TEST_F(Changes, AreLookedForOnlyInTheFolderThatIsNamed) {
  Put("photos/sub/d.png", 4);
  fs::remove(home / "photos/b.png");
  EXPECT_EQ(Index({"photos/sub"}), (Counts{.added = 1}));
  EXPECT_EQ(library.Count().missing, 0);
}

TEST_F(Changes, SkipHalfACopyUntilItIsWhole) {
  const std::string whole = ReadFile(home / "photos/b.png");
  PutBytes("photos/new.png", whole.substr(0, 60));
  EXPECT_EQ(Index(), (Counts{.unchanged = 3, .skipped = 1}));
  EXPECT_THAT(Cause("photos/new.png"), HasSubstr("truncated"));
  EXPECT_EQ(Index(), (Counts{.unchanged = 3, .skipped = 1}));
  EXPECT_EQ(model_loads, 0);
  PutBytes("photos/new.png", whole);
  EXPECT_EQ(Index(), (Counts{.added = 1, .unchanged = 3}));
  EXPECT_TRUE(library.Skipped().empty());
}

TEST_F(Changes, IncludeANewEncoder) {
  writer.UseEncoder({.name = "other", .weights_hash = "2", .dimension = 3}, /*replace=*/true);
  Move("photos/a.png", "photos/z.png");
  EXPECT_EQ(Index(), (Counts{.changed = 3}));
  EXPECT_EQ(Contents(), (Shades{{"photos/z.png", 1}, {"photos/b.png", 2}, {"photos/c.png", 3}}));
  EXPECT_EQ(Field("photos/z.png", "label"), "first");
}

TEST_F(Changes, OfAnyKindLeaveTheLibraryLikeTheFolder) {
  Shades folder = Contents();
  const auto name = [] { return std::format("photos/{}.png", *rc::gen::inRange(0, 5)); };
  EXPECT_TRUE(rc::check([&] {
    for (int step = *rc::gen::inRange(1, 5); step > 0; --step) {
      const std::string from = name();
      const std::string to = name();
      if (!folder.contains(from) || *rc::gen::inRange(0, 3) == 0) {
        Put(from, folder[from] = *rc::gen::inRange(0, 6));
        continue;
      }
      from == to ? void(fs::remove(home / from)) : Move(from, to);
      folder[to] = folder[from];
      folder.erase(from);
    }
    Index();
    RC_ASSERT(Contents() == folder);
    RC_ASSERT(Index().unchanged == folder.size());
  }));
}

}  // namespace
}  // namespace akin
