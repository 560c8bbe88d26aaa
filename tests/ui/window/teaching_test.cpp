#include "actions/concept_actions.h"
#include "actions/file_actions.h"
#include "actions/search_actions.h"
#include "ui/window/window_rig.h"

namespace akin {
namespace {

class WindowConcepts : public WindowRig {
 protected:
  WindowConcepts() { Open(); }

  // From the store: yes and no.
  std::pair<std::size_t, std::size_t> Examples(const std::string& name) const {
    const ConceptSummary summary = GetConcept(workspace->library(), name);
    return {summary.positives, summary.negatives};
  }

  void Create(const std::string& name) {
    Press(ImGuiKey_T);
    Enter(name);
  }

  void TeachRedness() {
    Do(CreateConcept{
        {.name = "ruddy", .positive_where = "folder = red", .negative_where = "folder != red"}});
  }
};

TEST_F(WindowConcepts, AConceptIsTaughtFromTheKeyboardAndBecomesASlider) {
  Click("tile:" + NameOf("green", 0));
  Create("verdant");
  std::size_t yes = 1;  // The query image.
  for (int i = 0; i < 24; ++i) {
    const bool green = ColourOf(All("asked").at(0)) == "green";
    yes += green ? 1 : 0;
    Press(green ? ImGuiKey_Y : ImGuiKey_N);
  }
  EXPECT_THAT(Examples("verdant"), Pair(yes, 25 - yes));
  EXPECT_THAT(All("yes"), Each(HasSubstr("/green/")));
  EXPECT_THAT(All("most"), ElementsAre(HasSubstr("/green/")));
  EXPECT_THAT(All("least"), ElementsAre(Not(HasSubstr("/green/"))));

  Press(ImGuiKey_Escape);
  Press(ImGuiKey_Backspace);
  const std::size_t steps = library().history().steps().size();
  Drag("slider:verdant", {{0.5F, 0.5F}, {0.7F, 0.5F}, {1.2F, 0.5F}});
  EXPECT_EQ(library().query.concepts.at("verdant"), 1);
  EXPECT_EQ(ColourOf(Tiles()[0]), "green");
  EXPECT_EQ(library().history().steps().size(), steps + 1);
  Press(ImGuiKey_Z, ImGuiMod_Ctrl);
  EXPECT_EQ(ColourOf(Tiles()[0]), "blue");
}

TEST_F(WindowConcepts, QuickAnswersKeepTheirOrderAndASkipTeachesNothing) {
  const Names tiles = Tiles();
  Create("any");
  for (const ImGuiKey key : {ImGuiKey_N, ImGuiKey_S, ImGuiKey_Y}) QueueKey(key);
  Settle();
  EXPECT_THAT(All("no"), ElementsAre(tiles[0]));
  EXPECT_THAT(All("yes"), ElementsAre(tiles[2]));
  EXPECT_THAT(All("next"), Not(Contains(tiles[1])));
}

TEST_F(WindowConcepts, AnUndoneAnswerIsAskedAgain) {
  Create("any");
  const Names asked = All("asked");
  Press(ImGuiKey_Y);
  Press(ImGuiKey_Z, ImGuiMod_Ctrl);
  EXPECT_THAT(Examples("any"), Pair(0, 0));
  EXPECT_EQ(All("asked"), asked);
}

TEST_F(WindowConcepts, TheQuestionsFollowTheFilter) {
  Do(CreateConcept{{.name = "pale", .positive = {{NameOf("green", 0)}}}});
  Do(SetFilter{"folder = red"});
  EXPECT_THAT(All("next"), testing::AllOf(Not(IsEmpty()), Each(HasSubstr("/red/"))));
}

TEST_F(WindowConcepts, EveryExampleCanBeCorrected) {
  TeachRedness();
  EXPECT_THAT(All("curve"), ElementsAre(Not("0")));
  const std::string example = All("yes").at(0);
  PointAt("yes:" + example);
  Click("Move it to no");
  EXPECT_THAT(Examples("ruddy"), Pair(11, 25));
  EXPECT_EQ(All("no").at(0), example) << "the one that fits worst comes first";
  PointAt("no:" + example);
  Click("Forget it");
  EXPECT_THAT(Examples("ruddy"), Pair(11, 24));
  Press(ImGuiKey_Z, ImGuiMod_Ctrl);
  Press(ImGuiKey_Z, ImGuiMod_Ctrl);
  EXPECT_THAT(Examples("ruddy"), Pair(12, 24));
}

TEST_F(WindowConcepts, ExamplesComeFromFieldsFoldersRegionsAndSelections) {
  Create("cool");
  Click("Add examples");
  Click("A field's values…");
  Click("choose a value");
  Click("blue");
  Click("every other value");
  Click("red");
  Click("Teach");
  EXPECT_THAT(Examples("cool"), Pair(12, 12));

  PutPicture(home / "more" / "a.png", 0, 20);
  PutPicture(home / "more" / "b.png", 0, 21);
  Click("Add examples");
  Click("Files or a folder, as no…");
  Enter((home / "more").string());
  EXPECT_THAT(Examples("cool"), Pair(12, 14));

  Do(SearchPart{NameOf("green", 0), Rect{10, 10, 40, 40}});
  Press(ImGuiKey_W);
  Click("Add examples");
  Click("The query's region, as yes");
  const ConceptId id = GetConcept(workspace->library(), "cool").id;
  EXPECT_THAT(ReadExamples(workspace->library(), id),
              Contains(testing::Field(&StoredExample::region, Rect{10, 10, 40, 40})));

  Do(SearchLike{});
  Click("tile:" + NameOf("green", 1), ImGuiMod_Ctrl);
  Click("Teach");
  Click("These are not cool");
  EXPECT_THAT(Examples("cool"), Pair(13, 15));
}

TEST_F(WindowConcepts, ARenamedConceptKeepsItsSliderEvenInEarlierSteps) {
  TeachRedness();
  Do(MoveSlider{"ruddy", 1});
  Do(SetFilter{"folder != blue"});
  Click("ruddy");
  Click("Rename, export or remove");
  Click("Rename…");
  Type("warm");
  Click("box:Opposite");
  Enter("cold");
  Press(ImGuiKey_Escape);
  EXPECT_TRUE(Sees("slider:warm") && Sees("cold"));
  Press(ImGuiKey_LeftArrow, ImGuiMod_Alt);
  Press(ImGuiKey_LeftArrow, ImGuiMod_Alt);
  EXPECT_THAT(All("error"), IsEmpty());
  EXPECT_EQ(ColourOf(Tiles()[0]), "red");
}

TEST_F(WindowConcepts, ARemovedConceptComesBackByUndoOrFromItsFile) {
  TeachRedness();
  const std::filesystem::path file = home / "set.concepts";
  Click("Rename, export or remove");
  Click("Export for a colleague…");
  Enter(file.string());
  Click("Rename, export or remove");
  Click("Remove…");
  Press(ImGuiKey_Enter);
  EXPECT_THAT(ListConcepts(workspace->library()), IsEmpty());
  EXPECT_THAT(Tiles(), Not(IsEmpty()));
  Click("Undo");
  EXPECT_THAT(Examples("ruddy"), Pair(12, 24));
  Do(DropFiles{{file}});
  EXPECT_THAT(Examples("ruddy 2"), Pair(12, 24));
}

TEST_F(WindowConcepts, TheGridSortsByAConcept) {
  TeachRedness();
  Press(ImGuiKey_G);
  Click("Sort");
  Click("ruddy");
  Names first = Listed();
  ASSERT_THAT(first, SizeIs(36));
  first.resize(12);
  EXPECT_THAT(first, Each(HasSubstr("/red/")));
}

}  // namespace
}  // namespace akin
