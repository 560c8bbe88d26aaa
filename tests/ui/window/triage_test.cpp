#include "actions/file_actions.h"
#include "retrieval/base/files.h"
#include "support/vectors.h"
#include "triage/state.h"
#include "ui/window/window_rig.h"
#include "workspace/teaching.h"

namespace akin {
namespace {

// The first nine of each colour have it as their `label`, and one green one is a concept's example.
class WindowTriage : public WindowRig {
 protected:
  WindowTriage() {
    for (const char* colour : {"red", "green", "blue"}) {
      for (int number = 0; number < 9; ++number) Label(NameOf(colour, number), colour);
    }
    Teach(*workspace, {"verdant",
                       {},
                       {{NameOf("green", 0)}, {NameOf("green", 11)}},
                       {{NameOf("red", 0)}, {NameOf("blue", 0)}}});
    Open();
  }

  void Label(const std::string& image, const std::string& label) {
    LabelImages(*workspace, "label", {&image, 1}, label);
  }
  std::string LabelOf(const std::string& image) {
    return workspace->column("label")->ValueOf(*workspace->library().Find(image));
  }

  void TrainAndShow(const std::string& page) {
    Press(ImGuiKey_A);
    Click("Train now");
    Click(page);
  }
};

TEST_F(WindowTriage, AResultShowsItsPartsAndConceptsBesideTheQuery) {
  Click("tile:" + NameOf("green", 3));
  PointAt("tile:" + NameOf("green", 4));
  EXPECT_THAT(All("parts"), ElementsAre(Not("0")));
  EXPECT_TRUE(Sees("in both"));
  EXPECT_THAT(All("prototype"), ElementsAre(HasSubstr("green"), HasSubstr("green")));
  PointAt("tile:" + Tiles()[12]);
  EXPECT_TRUE(Sees("only in the query"));
}

TEST_F(WindowTriage, OneKeyAnswersAReferredImageAndRetrainsTheHead) {
  TrainAndShow("Review");
  Click("Accept at 95%");
  Click("100.0%");
  const std::string first = All("asked").at(0);
  EXPECT_TRUE(Sees("Is this " + ColourOf(first) + "?"));
  EXPECT_THAT(All("witness"),
              ElementsAre(HasSubstr(ColourOf(first)), Not(HasSubstr(ColourOf(first)))));
  EXPECT_THAT(All("trust plot"), ElementsAre("18"));
  Press(ImGuiKey_Y);
  EXPECT_EQ(LabelOf(first), ColourOf(first));
  EXPECT_EQ(GetClassifier(*workspace, "label").examples, 28);

  const std::string skipped = All("asked").at(0);
  Press(ImGuiKey_S);
  EXPECT_EQ(LabelOf(skipped), "");
  const std::string corrected = All("asked").at(0);
  Press(ImGuiKey_3);
  EXPECT_EQ(LabelOf(corrected), "red");
  Press(ImGuiKey_Z, ImGuiMod_Ctrl);
  EXPECT_EQ(LabelOf(corrected), "");
  EXPECT_EQ(GetClassifier(*workspace, "label").examples, 28);
  EXPECT_THAT(TriageOf(library()).review.queue,
              Contains(testing::Field(&Prediction::name, corrected)));
}

TEST_F(WindowTriage, AHeadWithManyLabelsLearnsFromSeveralAnswersAtOnce) {
  Workspace big(home / "big", {OpenMode::kCreate});
  const auto ids = ImportRows(big.library(), ClusteredVectors({.count = 900, .clusters = 1}), 16);
  FieldChange labels{"label"};
  for (std::size_t i = 0; i < 750; ++i) labels.values.emplace_back(ids[i], i % 2 ? "odd" : "even");
  ApplyEdit(big.library(), "test", {&labels, 1});
  Open({.library = home / "big"});
  TrainAndShow("Review");
  const auto learned_after = [&](ImGuiKey key, ImGuiKeyChord holding = 0) {
    Press(key, holding);
    return GetClassifier(big, "label").examples;
  };
  EXPECT_EQ(learned_after(ImGuiKey_Y), 750);
  EXPECT_EQ(learned_after(ImGuiKey_Y), 750);
  EXPECT_EQ(learned_after(ImGuiKey_Y), 753);
  EXPECT_EQ(learned_after(ImGuiKey_Y), 753);
  EXPECT_EQ(learned_after(ImGuiKey_Y), 753);
  EXPECT_EQ(learned_after(ImGuiKey_Z, ImGuiMod_Ctrl), 754);
  EXPECT_EQ(learned_after(ImGuiKey_Y), 754);
  EXPECT_EQ(learned_after(ImGuiKey_G), 755);
}

TEST_F(WindowTriage, TheClassTableAndTheCountsFollowTheClassifier) {
  TrainAndShow("Classes");
  EXPECT_THAT(All("cell"),
              ElementsAre("blue, verdant: 0%", "green, verdant: 100%", "red, verdant: 0%"));
  Click("Counts…");
  Do(ChooseFiles{{home / "counts.csv"}});
  EXPECT_THAT(ReadFile(home / "counts.csv"), HasSubstr("green,9,"));
}

TEST_F(WindowTriage, APageIsLabelledUpToTheCutOff) {
  Press(ImGuiKey_A);
  Click("Bulk");
  const Names page = All("grown");
  ASSERT_THAT(page, SizeIs(9));
  Click("grown:" + page[2]);
  Click("grown:" + page[1], ImGuiMod_Ctrl);
  Click("box:class");
  Enter("mine");
  EXPECT_THAT((Names{LabelOf(page[0]), LabelOf(page[1]), LabelOf(page[2]), LabelOf(page[3])}),
              ElementsAre("mine", "", "mine", ""));
  EXPECT_THAT(All("grown"), SizeIs(6));
}

TEST_F(WindowTriage, ASuspectLabelIsPutRight) {
  Label(NameOf("green", 4), "red");
  Press(ImGuiKey_A);
  Click("Suspects");
  EXPECT_THAT(All("suspect"), ElementsAre(NameOf("green", 4)));
  EXPECT_THAT(All("witness"), Each(HasSubstr("green")));
  Click("Change to green");
  EXPECT_EQ(LabelOf(NameOf("green", 4)), "green");
  EXPECT_THAT(All("suspect"), IsEmpty());
}

// The answers are scripted: they follow the prediction, so no planted one is caught.
TEST_F(WindowTriage, AParticipantSeesOnlyTheStudy) {
  TrainAndShow("Study");
  Click("box:study");
  Enter("pilot");
  Click("Seat a participant");
  Press(ImGuiKey_G);
  EXPECT_THAT(Tiles(), IsEmpty());
  for (int trial = 0; trial < 20; ++trial) {
    EXPECT_THAT(All("prototype"), IsEmpty());
    const std::string said = All("said").at(0);
    Press(said == "blue" ? ImGuiKey_1 : said == "green" ? ImGuiKey_2 : ImGuiKey_3);
  }
  Press(ImGuiKey_4);
  Press(ImGuiKey_2);
  Click("Finish");
  EXPECT_TRUE(Sees("75% (15 of 20)"));
  EXPECT_TRUE(Sees("0% (0 of 5)"));
  EXPECT_EQ(ReportStudy(*workspace, "pilot").groups[0].ratings.at("helpful"), 4);
}

}  // namespace
}  // namespace akin
