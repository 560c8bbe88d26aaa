#include "actions/file_actions.h"
#include "actions/indexing_actions.h"
#include "actions/library_actions.h"
#include "actions/search_actions.h"
#include "app/key_file.h"
#include "retrieval/base/files.h"
#include "retrieval/store/documents.h"
#include "ui/window/window_rig.h"

#include <rapidcheck/gtest.h>

namespace akin {
namespace {

class WindowOpening : public WindowRig {
 protected:
  WindowOpening() {
    for (int i = 0; i < 5; ++i) PutPicture(more / (std::to_string(i) + ".png"), 1, 30 + i);
  }

  // Indexing starts only after `meanwhile`.
  void AddMore(const Action& meanwhile) {
    std::promise<void> go_on;
    Stall(app->indexer, go_on);
    app->Apply(std::vector<Action>{AddFolders{{more}}, meanwhile});
    go_on.set_value();
  }

  const std::filesystem::path more = home / "more";
};

TEST_F(WindowOpening, TheStartScreenRemembersLibraries) {
  Open({.library = home / "absent"});
  EXPECT_FALSE(Sees("Recent libraries"));
  Click("Choose a folder…");
  Enter((home / "library").string());
  EXPECT_TRUE(Sees("36 images"));
  Open({.library = home / "absent"});
  Click((home / "library").string());
  EXPECT_TRUE(Sees("36 images"));
  EXPECT_FALSE(std::filesystem::exists(home / "absent"));
}

TEST_F(WindowOpening, AFolderOnTheStartScreenGetsALibraryAwayFromItsImages) {
  const std::filesystem::path empty = home / "empty";  // So that no model is fetched.
  std::filesystem::create_directory(empty);
  Open({.library = home / "absent"});
  app->Apply(std::vector<Action>{DropFiles{{empty}}});
  Settle([&] { return app->state.library != nullptr; });
  EXPECT_EQ(library().folder.parent_path(), home / "user" / "libraries");
  EXPECT_TRUE(std::filesystem::is_empty(empty));
}

TEST_F(WindowOpening, ADamagedLibraryIsExplainedOnTheStartScreen) {
  std::filesystem::create_directory(home / "broken");
  WriteFile(home / "broken" / "akin.sqlite", std::string(5000, 'x'));
  Open({.library = home / "broken"});
  EXPECT_THAT(All("error"), ElementsAre(HasSubstr("broken")));
  Click("Dismiss");
  EXPECT_THAT(All("error"), IsEmpty());
  EXPECT_TRUE(Sees("Choose a folder…"));
}

TEST_F(WindowOpening, ADroppedFolderIsIndexedAndItsSkippedFilesAreListed) {
  WriteFile(more / "torn.jpg", "");
  Open();
  Do(DropFiles{{more}});
  Click("Add 1 folder");
  EXPECT_TRUE(Sees("41 images"));
  Click("1 file skipped");
  EXPECT_TRUE(Sees("torn.jpg") && Sees(workspace->library().Skipped().at(0).cause));
}

TEST_F(WindowOpening, PausedIndexingLeavesSearchingFreeAndGoesOnAfterReopening) {
  Open();
  AddMore(PauseIndexing{});
  app->Apply(std::vector<Action>{SearchLike{NameOf("red", 0)}});
  Settle([&] { return Sees("35 results") && Sees("Go on indexing"); });
  EXPECT_EQ(workspace->library().Count().present, 36);
  Open();
  EXPECT_TRUE(Sees("40 results"));
}

TEST_F(WindowOpening, CancelledIndexingStaysCancelled) {
  Open();
  AddMore(CancelIndexing{});
  Settle();
  EXPECT_THAT(All("notice"), ElementsAre(HasSubstr("stopped")));
  Open();
  EXPECT_TRUE(Sees("36 images"));
}

TEST_F(WindowOpening, AFolderThatIsNotThereIsAnErrorInTheWindow) {
  Open({.library = home / "library", .folders = {home / "unplugged"}});
  EXPECT_THAT(All("error"), ElementsAre(HasSubstr("unplugged")));
  EXPECT_TRUE(Sees("36 images"));
}

TEST_F(WindowOpening, WhatAnotherProgramCommitsShowsUpByItself) {
  Open();
  const FieldChange change{"label", {{*workspace->library().Find(Tiles()[0]), "from afar"}}};
  ApplyEdit(workspace->library(), "test", {&change, 1});
  Settle([&] { return Sees("count:from afar"); });
  EXPECT_TRUE(Sees("from afar"));
}

TEST_F(WindowOpening, TheWindowReopensWhereItWas) {
  Open();
  Click("tile:" + Tiles()[4]);
  Press(ImGuiKey_T, ImGuiMod_Ctrl);
  Drag("splitter:left", {{0.5F, 0.5F}, {60.5F, 0.5F}});
  Press(ImGuiKey_End);
  const WorkSession left = ReadSession(workspace->library());  // Saved already, as a kill needs.
  ASSERT_GT(left.top, 0);
  const std::string last = Listed().back();
  Open();
  EXPECT_EQ(library().query, left.history->current());
  EXPECT_EQ(Tiles().back(), last);
  EXPECT_TRUE(app->state.preferences.looks.light);
  EXPECT_NEAR(Find("splitter:left").Min.x, 340, 1);
  Press(ImGuiKey_Z, ImGuiMod_Ctrl);
  EXPECT_TRUE(Sees("36 images"));
  Press(ImGuiKey_Z, ImGuiMod_Ctrl | ImGuiMod_Shift);
  EXPECT_THAT(All("query"), SizeIs(1));
}

TEST_F(WindowOpening, ADamagedSessionOrPreferencesCostOnlyThemselves) {
  WriteDocument(workspace->library(), "window", "session",
                "history={\nstage=77\ntop=-4\nsort-field=gone\ntaught-concept=gone\n");
  std::filesystem::create_directory(home / "user");
  WriteFile(home / "user" / "window.ini", "zoom=nan\ntile=0\nrecent=x\n\xff\xfe");
  Open();
  EXPECT_THAT(Tiles(), SizeIs(36));
  EXPECT_THAT(All("error"), IsEmpty());
}

RC_GTEST_PROP(KeyFile, KeepsAnyValues, (const std::vector<std::string>& values)) {
  KeyFile file;
  for (const std::string& value : values) file.Append("key", value);
  RC_ASSERT(KeyFile(file.Text()).List("key") == values);
}

}  // namespace
}  // namespace akin
