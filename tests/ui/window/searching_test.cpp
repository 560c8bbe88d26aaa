#include "workspace/searching.h"

#include "actions/file_actions.h"
#include "actions/search_actions.h"
#include "ui/window/window_rig.h"

namespace akin {
namespace {

class WindowSearch : public WindowRig {
 protected:
  WindowSearch() { Open(); }

  Names First(std::size_t count) const {
    Names names = Tiles();
    names.resize(count);
    return names;
  }

  const std::string blue = NameOf("blue", 3);
};

TEST_F(WindowSearch, AClickShowsTheImagesMostLikeIt) {
  ASSERT_THAT(Listed(), SizeIs(36));
  Click("tile:" + blue);
  EXPECT_THAT(All("query"), ElementsAre(blue));
  EXPECT_THAT(All("model"), ElementsAre(blue));
  EXPECT_THAT(First(11), Each(HasSubstr("/blue/")));
  EXPECT_THAT(Listed(), Not(Contains(blue)));
  Press(ImGuiKey_Backspace);
  EXPECT_TRUE(Sees("36 images"));
}

TEST_F(WindowSearch, ADroppedFileFromOutsideIsSearchedFor) {
  PutPicture(home / "stranger.png", /*channel=*/0, /*shade=*/5);
  Do(DropFiles{{home / "stranger.png"}});
  EXPECT_THAT(First(12), Each(HasSubstr("/red/")));
  EXPECT_TRUE(Sees("Not in this library"));
}

TEST_F(WindowSearch, TheChooserLeadsToAFileByClicksAlone) {
  Click("Search with a file…");
  Click("photos");
  Click("green");
  Click("13.png");
  Click("Search");
  EXPECT_EQ(library().query.image, NameOf("green", 3));
}

TEST_F(WindowSearch, AFailedSearchSaysWhyAndKeepsTheOldResults) {
  Click("tile:" + blue);
  const Names before = Tiles();
  Do(SetFilter{"colour = 'red'"});
  EXPECT_THAT(All("error"), ElementsAre(HasSubstr("no field 'colour'")));
  EXPECT_EQ(First(5), Names(before.begin(), before.begin() + 5));
  Click("Go back");
  EXPECT_THAT(All("error"), IsEmpty());
}

TEST_F(WindowSearch, OldResultsStayUntilTheNewestRequestIsAnswered) {
  const Names before = Tiles();
  std::promise<void> go_on;
  Stall(app->searches, go_on);
  for (const char* colour : {"blue", "green", "red"}) {
    app->Apply(std::vector<Action>{SearchLike{NameOf(colour, 0)}});
    Frame();
    EXPECT_EQ(Tiles(), before);
  }
  go_on.set_value();
  Settle();
  EXPECT_THAT(First(11), Each(HasSubstr("/red/")));
}

TEST_F(WindowSearch, ABoxOnATileSearchesForThatPartAndMarksMeanParts) {
  Drag("tile:" + blue, {{0.25F, 0.25F}, {0.5F, 0.5F}, {0.75F, 0.75F}});
  ASSERT_EQ(library().query.image, blue);
  const Rect box = library().query.region.value_or(Rect{});  // The picture is 96 by 72.
  EXPECT_NEAR(box.x, 24, 1.5);
  EXPECT_NEAR(box.y, 18, 1.5);
  EXPECT_NEAR(box.width, 48, 1.5);
  EXPECT_NEAR(box.height, 36, 1.5);

  const Result best = library().listing->results.front();
  ASSERT_TRUE(best.point);
  PointAt("tile:" + best.name);
  Click("More like this");
  EXPECT_THAT(library().query.like, ElementsAre(Mark{best.name, best.point}));
  Click("Use the whole image");
  EXPECT_EQ(library().query, Query{.image = blue});
}

TEST_F(WindowSearch, StrokesOfTheBrushAddUp) {
  Click("tile:" + blue);
  Press(ImGuiKey_B);
  Drag("query:" + blue, {{0.1F, 0.25F}, {0.9F, 0.25F}});
  const Rect first = *RegionBox(library().query);
  EXPECT_GT(first.width, 96 * 0.75);
  EXPECT_LT(first.bottom(), 36);
  Drag("query:" + blue, {{0.5F, 0.3F}, {0.5F, 0.9F}});
  const Rect both = *RegionBox(library().query);
  EXPECT_EQ(both.width, first.width);
  EXPECT_GT(both.bottom(), 60);
  EXPECT_TRUE(library().listing->results.front().region);
}

TEST_F(WindowSearch, KeysMarkOneResultAfterAnother) {
  Click("tile:" + blue);
  Press(ImGuiKey_RightArrow);
  const std::string first = All("selected").at(0);
  Press(ImGuiKey_Y);
  const std::string second = All("selected").at(0);
  Press(ImGuiKey_N);
  EXPECT_THAT(All("like"), ElementsAre(first));
  EXPECT_THAT(All("unlike"), ElementsAre(second));
  EXPECT_THAT(All("suggested"), SizeIs(4));

  Click("Show the likes in the grid, to label or export them");
  EXPECT_THAT(Tiles(), ElementsAre(blue, first));
  Click("like:" + first);
  EXPECT_THAT(Listed(), Contains(first));
  EXPECT_THAT(Listed(), Not(Contains(second)));
}

TEST_F(WindowSearch, MereWordsBecomeAFilter) {
  Press(ImGuiKey_F, ImGuiMod_Ctrl);
  Enter("gre");
  EXPECT_EQ(library().query.where, "folder = 'green'");
  EXPECT_THAT(Tiles(), testing::AllOf(SizeIs(12), Each(HasSubstr("/green/"))));
  EXPECT_TRUE(Sees("12 of 36 images"));
}

TEST_F(WindowSearch, AFilterCanBeBuiltFromOffers) {
  Click("box:Filter");
  Click("folder = …");
  Click("folder = 'red'");
  EXPECT_THAT(Tiles(), Each(HasSubstr("/red/")));
  Click("Remove the filter");
  Click("box:Filter");
  Type("fol");
  Press(ImGuiKey_Tab);
  Type("b");
  Press(ImGuiKey_Tab);
  Enter(" or folder = red");
  EXPECT_EQ(library().query.where, "folder = 'blue' or folder = red");
  EXPECT_THAT(Listed(), SizeIs(24));
}

TEST_F(WindowSearch, AnImageFoundByItsNameSearchesTheWholeLibrary) {
  Click("box:Filter");
  Enter("red/15");
  ASSERT_THAT(Tiles(), ElementsAre(NameOf("red", 5)));
  Click("tile:" + NameOf("red", 5));
  EXPECT_THAT(Listed(), SizeIs(35));
}

TEST_F(WindowSearch, GroupsLeaveOutTheQuerysOwnAndKeepOneOfEach) {
  Click("tile:" + blue);
  Click("Groups");
  Click("Show only the best of each:folder");
  EXPECT_THAT(Tiles(), SizeIs(3));
  Click("Groups");
  Click("Leave out the query's own:folder");
  EXPECT_THAT(Tiles(), testing::AllOf(SizeIs(2), Each(Not(HasSubstr("/blue/")))));
  Click("One per folder");
  EXPECT_THAT(Listed(), SizeIs(24));
}

TEST_F(WindowSearch, APathNotTakenCanBeFollowed) {
  Click("tile:" + blue);
  EXPECT_THAT(All("path"), testing::AllOf(Not(IsEmpty()), Each(Not(HasSubstr("/blue/")))));
  Click("Close by, but not blue");
  EXPECT_THAT(Listed(), testing::AllOf(SizeIs(24), Each(Not(HasSubstr("/blue/")))));
}

TEST_F(WindowSearch, GoingBackAndSearchingAgainKeepsBothBranches) {
  Click("tile:" + blue);
  const Names results = Tiles();
  Press(ImGuiKey_LeftArrow, ImGuiMod_Alt);
  Click("tile:" + NameOf("green", 1));
  Click("Other branches from here");
  Click("13.png");
  EXPECT_EQ(Tiles(), results);
  Press(ImGuiKey_Z, ImGuiMod_Ctrl);
  EXPECT_EQ(library().query.image, NameOf("green", 1));
}

TEST_F(WindowSearch, ASavedSearchReopensAndItsRemovalCanBeUndone) {
  Click("tile:" + blue);
  const Names results = Tiles();
  Press(ImGuiKey_S, ImGuiMod_Ctrl);
  Enter("100% ##blue");
  Press(ImGuiKey_Backspace);
  Click("Saved");
  Click("Remove this saved search");
  EXPECT_FALSE(Sees("100% ##blue"));
  Press(ImGuiKey_Escape);
  Click("Undo");
  Click("Saved");
  Click("100% ##blue");
  EXPECT_EQ(Tiles(), results);
}

}  // namespace
}  // namespace akin
