#include <rapidcheck.h>

#ifdef __linux__
#include <linux/capability.h>
#include <sys/syscall.h>
#include <unistd.h>
#endif

#include <array>
#include <fstream>
#include <thread>

#include "indexer/pipeline/fixture.h"
#include "retrieval/base/error.h"
#include "retrieval/store/fields.h"

namespace akin {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

// Makes permissions bind the calling thread, and those that it starts, even if it is root's.
void GiveUpPrivileges() {
#ifdef __linux__
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, 2> none{};
  syscall(SYS_capset, &header, none.data());
#endif
}

class Scanning : public IndexTest {};

TEST_F(Scanning, PassesOverLitterWithoutAWord) {
  Put("photos/a.jpg", 1);
  for (const char* name : {"._a.jpg", "__MACOSX/._a.jpg", ".DS_Store", "Thumbs.db", "desktop.ini",
                           "notes.txt", "README"}) {
    PutBytes(std::string("photos/") + name, std::string("\0\5\26\7", 4) + std::string(4092, '\0'));
  }
  for (const char* name : {"@eaDir/a.jpg/SYNOPHOTO_THUMB_M.jpg", "#recycle/a.jpg", "b.jpg.part",
                           "$RECYCLE.BIN/a.jpg", ".Trashes/a.jpg", ".thumbnails/a.jpg"}) {
    Put(std::string("photos/") + name, 2);
  }
  EXPECT_EQ(Index(), (Counts{.added = 1}));
}

TEST_F(Scanning, KeepsOddAndAlikeNamesApart) {
  Shades expected;
  for (const char* name :
       {"K\344fer.jpg", "K\303\244fer.jpg", "Ka\314\210fer.jpg", "a \"b\", c.jpg", "it's.jpg",
        "a\nb\t.jpg", "<b>&.jpg", "50% #1?.jpg", "scan[1].tif", "=1+1.jpg", "-5C.jpg",
        "2023/IMG_1.JPG", "2024/IMG_1.JPG", "a.jpg", "a.tif", "A.JPG", "no extension"}) {
    const int shade = static_cast<int>(expected.size());
    Put(std::string("photos/") + name, shade);
    expected[std::string("photos/") + name] = shade;
  }
  EXPECT_EQ(Index(), (Counts{.added = expected.size()}));
  EXPECT_EQ(Contents(), expected);
  EXPECT_EQ(Index(), (Counts{.unchanged = expected.size()}));
}

TEST_F(Scanning, FollowsALinkedFolderOnceAndEndsAtLoops) {
  Put("photos/sub/a.png", 1);
  Put("other/b.png", 2);
  fs::create_directory_symlink(".", home / "photos/loop");
  fs::create_directory_symlink("sub", home / "photos/alias");
  fs::create_directory_symlink("../other", home / "photos/more");
  fs::create_directory_symlink("../other", home / "photos/twice");
  fs::create_directory_symlink(".", home / "other/loop");
  fs::create_directory_symlink("..", home / "photos/up");
  fs::create_symlink("missing", home / "photos/gone.jpg");
  fs::create_symlink("self.jpg", home / "photos/self.jpg");
  EXPECT_EQ(Index(), (Counts{.added = 2, .skipped = 3}));
  EXPECT_EQ(Contents(), (Shades{{"photos/sub/a.png", 1}, {"photos/more/b.png", 2}}));
  EXPECT_THAT(Cause("photos/gone.jpg"), HasSubstr("missing, which is not there"));
  EXPECT_THAT(Cause("photos/up"), HasSubstr("not followed"));
}

TEST_F(Scanning, KeepsWhatLiesBehindALinkToAnAbsentDrive) {
  Put("photos/a.png", 1);
  Put("drive/b.png", 2);
  fs::create_directory_symlink("../drive", home / "photos/more");
  Index();
  Move("drive", "away");
  EXPECT_EQ(Index(), (Counts{.unchanged = 1, .skipped = 1}));
  EXPECT_EQ(Contents().size(), 2);
}

TEST_F(Scanning, ReportsAnUnreadableFolderAndKeepsItsImages) {
  Put("photos/a.png", 1);
  Put("photos/locked/b.png", 2);
  Index();
  fs::permissions(home / "photos/locked", fs::perms::none);
  bool locked = false;
  Counts counts;
  std::thread([&] {
    GiveUpPrivileges();
    locked = !std::ifstream(home / "photos/locked/b.png");
    counts = Index();
  }).join();
  fs::permissions(home / "photos/locked", fs::perms::owner_all);
  if (!locked) GTEST_SKIP() << "permissions do not bind this user";
  EXPECT_EQ(counts, (Counts{.unchanged = 1, .skipped = 1}));
  EXPECT_THAT(Cause("photos/locked"), HasSubstr("Permission denied"));
  EXPECT_EQ(Contents().size(), 2);
}

TEST_F(Scanning, LeavesOutAnyLibrary) {
  Put("photos/a.png", 1);
  const Library another(home / "photos/library", OpenMode::kCreate);
  Put("photos/library/export.png", 2);
  Put("library/export.png", 3);
  EXPECT_EQ(Index({"."}), (Counts{.added = 1}));
}

TEST_F(Scanning, TakesOverlappingFoldersOnce) {
  Put("photos/sub/a.png", 1);
  Put("photos/b.png", 2);
  Put("photos 2/c.png", 3);
  EXPECT_EQ(Index({"photos/sub", "photos 2", "photos/", "photos/sub/.."}), (Counts{.added = 3}));
  EXPECT_EQ(library.Roots().size(), 2);
}

TEST_F(Scanning, RefusesWhatIsNoFolderBeforeItAddsARoot) {
  Put("photos/a.png", 1);
  EXPECT_THAT(Failure({"photos", "typo"}), HasSubstr("typo: cannot be read: No such file"));
  PutBytes("notes.txt", "no picture");
  EXPECT_THAT(Failure({"notes.txt"}), HasSubstr("is not a folder or an image"));
  EXPECT_THAT(Failure({}), HasSubstr("no folders yet"));
  EXPECT_TRUE(library.Roots().empty());
}

TEST_F(Scanning, NamesEachImagesFolderFromItsRoot) {
  Put("photos/wasps/a.png", 1);
  Put("photos/wasps/red/b.png", 2);
  Index({"photos/wasps"});
  EXPECT_EQ(Field("photos/wasps/a.png", "folder"), "wasps");
  EXPECT_EQ(Field("photos/wasps/red/b.png", "folder"), "red");
  EXPECT_EQ(Index(), (Counts{.unchanged = 2}));
  EXPECT_EQ(Field("photos/wasps/red/b.png", "folder"), "wasps/red");
}

TEST_F(Scanning, TakesFieldsFromNamesOldAndNewUntilThePatternIsRemoved) {
  Put("photos/kew_2024-05-01_7_b.png", 1);
  Put("photos/other.png", 2);
  Index();
  EXPECT_EQ(Index({}, {.pattern = "{site}_{date}_*"}), (Counts{.unchanged = 2}));
  Put("photos/sub/Ka\314\210fer_2025_1.png", 3);
  Index();
  EXPECT_EQ(Field("photos/kew_2024-05-01_7_b.png", "date"), "2024-05-01");
  EXPECT_EQ(Field("photos/sub/Ka\314\210fer_2025_1.png", "site"), "K\303\244fer");
  EXPECT_EQ(Field("photos/other.png", "site"), "");
  Index({}, {.pattern = ""});
  EXPECT_EQ(ReadColumn(library, "site").ValueOf(Id("photos/kew_2024-05-01_7_b.png")), "");
}

TEST_F(Scanning, MatchesAPatternWithFoldersPunctuationOrAnExtension) {
  const std::string name = "photos/case 12/a+b (x40).PNG";
  Put(name, 1);
  for (const auto& [pattern, value] : std::map<std::string, std::string>{{"?+{v}", "b (x40)"},
                                                                         {"*(x{v}).png", "40"},
                                                                         {"case {v}/*", "12"},
                                                                         {"{v}/*/*", "photos"},
                                                                         {"+{v}", ""},
                                                                         {"{v}.jpg", ""}}) {
    Index({"photos"}, {.pattern = pattern});
    EXPECT_EQ(Field(name, value.empty() ? "folder" : "v"), value.empty() ? "case 12" : value)
        << pattern;
    EXPECT_EQ(ReadFields(library, Id(name)).size(), value.empty() ? 1 : 2) << pattern;
  }
}

TEST_F(Scanning, RefusesABadPatternBeforeItChangesAnything) {
  Put("photos/a.png", 1);
  for (const char* pattern : {"*", "{a", "a}", "{}", "{a{b}}", "{a}_{A}", "{path}", "{Folder}"}) {
    EXPECT_THROW(Index({"photos"}, {.pattern = pattern}), UsageError) << pattern;
  }
  EXPECT_TRUE(library.Roots().empty());
}

TEST_F(Scanning, AcceptsOrRefusesAnyPattern) {
  Put("photos/a.png", 1);
  EXPECT_TRUE(rc::check([&] {
    const auto tail =
        *rc::gen::container<std::string>(rc::gen::elementOf(std::string("{}*?\\([a/.\344 ")));
    try {
      Index({"photos"}, {.pattern = "{first}" + tail});
      RC_ASSERT(Contents().size() == 1U);
    } catch (const UsageError& error) {
      RC_ASSERT(std::string_view(error.what()).starts_with("the pattern"));
    }
  }));
}

TEST_F(Scanning, OpensASidecarOnlyIfItIsNamed) {
  Put("photos/a.dat", 1);
  Put("photos/b.JSON", 2);
  EXPECT_EQ(Index(), (Counts{.added = 1}));
  Put("other/c.txt", 3);
  EXPECT_EQ(Index({"other/c.txt"}), (Counts{.added = 1}));
}

TEST_F(Scanning, AnOuterFolderTakesOverManyRootsAndNoOthers) {
  Shades expected;
  for (const char* name : {"photos/a/1.png", "photos/Ka\314\210fer/1.png", "photos/2.png",
                           "photos 2/1.png", "photos0/1.png"}) {
    Put(name, expected[name] = static_cast<int>(expected.size()));
  }
  Index({"photos/a", "photos/Ka\314\210fer", "photos/2.png", "photos 2", "photos0"});
  EXPECT_EQ(Id("photos/K\303\244fer/1.png"), Id("photos/Ka\314\210fer/1.png"));
  EXPECT_EQ(Index(), (Counts{.unchanged = 3}));
  EXPECT_EQ(library.Roots().size(), 3);
  EXPECT_EQ(Contents(), expected);
  EXPECT_EQ(Field("photos/K\303\244fer/1.png", "folder"), "K\303\244fer");
}

TEST_F(Scanning, FindsAMoveFromAmongManyFilesOfOneSize) {
  for (int i = 100; i < 250; ++i) Put("photos/" + std::to_string(i) + ".png", i);
  Index();
  Label("photos/249.png", "last");
  Move("photos/249.png", "new/a.png");
  EXPECT_EQ(Index({"new"}), (Counts{.moved = 1}));
  EXPECT_EQ(Field("new/a.png", "label"), "last");
}

TEST_F(Scanning, FieldsThatWereStoppedHalfwayAreWorkedOutAgain) {
  Put("photos/kew_7.png", 1);
  Index({"photos"}, {.pattern = "{v}_*"});
  const std::stop_source stop;
  stop.request_stop();
  Index({"photos"}, {.pattern = "*_{v}", .stop = stop.get_token()});
  ASSERT_TRUE(report.stopped);
  Index({"photos"}, {.pattern = "{v}_*"});
  EXPECT_EQ(Field("photos/kew_7.png", "v"), "kew");
}

}  // namespace
}  // namespace akin
