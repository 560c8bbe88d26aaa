#include "support/tiny_model.h"
#include "triage/actions.h"
#include "triage/state.h"
#include "ui/window/window_rig.h"
#include "workspace/indexing.h"

namespace akin {
namespace {

class WindowCuration : public WindowRig {
 protected:
  void OpenPage(const std::string& page) {
    Open();
    Press(ImGuiKey_A);
    Click(page);
  }

  void OpenWithWords() {
    WriteTinyModel(home / "reader", {.kind = "siglip"});
    Index(*workspace, {.folders = {home / "photos"}},
          {.model = (home / "reader").string(), .replace = true});
    Open();
  }
};

TEST_F(WindowCuration, ACopyIsHiddenUndoneAndBroughtBack) {
  const std::string original = NameOf("red", 0);
  const std::string twin = NameOf("red", 50);
  std::filesystem::copy(original, twin);
  Index(*workspace, {.folders = {home / "photos"}});
  OpenPage("Copies");
  EXPECT_THAT(All("kept"), ElementsAre(original));
  Click("extra:" + twin);
  Click("Hide the extra");
  EXPECT_TRUE(Sees("No copies to review"));
  EXPECT_THAT(Listed(), testing::AllOf(SizeIs(36), Not(Contains(original))));
  Press(ImGuiKey_Z, ImGuiMod_Ctrl);
  EXPECT_THAT(Listed(), SizeIs(37));
  Click("Hide 1 extra");
  Click("Hidden: 1");
  EXPECT_THAT(All("hidden"), ElementsAre(original));
  Click("Bring it back");
  Click("To review: 1");
  Click("Keep them all");
  EXPECT_THAT(All("kept"), IsEmpty());
  EXPECT_THAT(Listed(), SizeIs(37));
}

TEST_F(WindowCuration, ASearchForCopiesThatWasLeftIsNotTakenForAnAnswer) {
  std::filesystem::copy(NameOf("red", 0), NameOf("red", 50));
  Index(*workspace, {.folders = {home / "photos"}});
  OpenPage("Merge");
  std::promise<void> left;
  Stall(app->mapper, left);
  for (const TriagePage page : {TriagePage::kCopies, TriagePage::kMerge}) {
    app->Apply(std::vector<Action>{ChooseInTriage{{.page = page}}});
  }
  left.set_value();
  Settle();
  EXPECT_FALSE(TriageOf(library()).tidy.found.arrived());
  Click("Copies");
  EXPECT_TRUE(Sees("To review: 1"));
}

TEST_F(WindowCuration, TickedClassesAreMergedAndThatIsUndone) {
  OpenPage("Merge");
  Click("green");
  Click("blue");
  Click("Merge them");
  EXPECT_THAT(workspace->column("folder")->values,
              testing::UnorderedElementsAre("", "red", "green"));
  EXPECT_TRUE(Sees("24 images"));
  Press(ImGuiKey_Z, ImGuiMod_Ctrl);
  EXPECT_TRUE(Sees("blue"));
}

TEST_F(WindowCuration, AClassicalHeadIsChosenFromAMenu) {
  OpenPage("Head: Linear or kernel");
  Click("SVM");
  Click("Train now");
  const auto& report = TriageOf(library()).report;
  EXPECT_EQ(report ? report->head : "", "svm");
}

TEST_F(WindowCuration, WordsSearchWhereTheModelReadsThem) {
  Open();
  EXPECT_FALSE(Sees("box:words"));
  OpenWithWords();
  Click("box:words");
  Enter(" a red thing ");
  EXPECT_EQ(library().query.text, "a red thing");
  EXPECT_TRUE(library().listing->ranked());
  EXPECT_TRUE(Sees("“a red thing”"));
  Press(ImGuiKey_Z, ImGuiMod_Ctrl);
  EXPECT_FALSE(library().listing->ranked());
}

TEST_F(WindowCuration, TheWorkbenchAsksAboutAPhrasesMatches) {
  OpenWithWords();
  const std::vector<Result> best = Search(*workspace, {.text = "ruddy"});
  Press(ImGuiKey_T);
  Enter("ruddy");
  EXPECT_THAT(All("asked"), ElementsAre(best[0].name));
  Press(ImGuiKey_Y);
  EXPECT_THAT(All("asked"), ElementsAre(best[1].name));
  Press(ImGuiKey_N);
  const ConceptReport report = ReportConcept(*workspace, "ruddy");
  EXPECT_THAT(report.unconfirmed, SizeIs(6));
  EXPECT_EQ(report.summary.negatives, 1);
  Click("Add examples");
  Click("box:phrase");
  Enter("pale");
  EXPECT_THAT(ReportConcept(*workspace, "ruddy").unconfirmed, SizeIs(14));
}

}  // namespace
}  // namespace akin
