#include "workspace/explaining.h"

#include "retrieval/base/files.h"
#include "support/errors.h"
#include "ui/workspace/swatches.h"
#include "workspace/classifying.h"
#include "workspace/teaching.h"

namespace akin {
namespace {

using testing::AllOf;
using testing::Each;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Ne;
using testing::SizeIs;

class Explaining : public Swatches {
 protected:
  Explaining() { Train(workspace, "colour", {"folder"}); }

  void TeachColours() {
    Teach(workspace,
          {.name = "ruddy", .positive_where = "folder = red", .negative_where = "folder != red"});
    Teach(
        workspace,
        {.name = "leafy", .positive_where = "folder = green", .negative_where = "folder != green"});
  }
};

TEST_F(Explaining, WithoutConceptsItSaysHowToGetSome) {
  const Explanation explanation = Explain(workspace, Path("red", 2), {"colour"});
  EXPECT_THAT(explanation.concepts, IsEmpty());
  EXPECT_THAT(explanation.sentence, AllOf(HasSubstr("red."), HasSubstr("akin concept add")));
  EXPECT_ERROR(TabulateClasses(workspace, {"colour"}), "no concepts");
}

TEST_F(Explaining, GivesReasonsWithTheirPrototypes) {
  TeachColours();
  for (const bool published : {false, true}) {
    const Explanation explanation =
        Explain(workspace, Path("red", 2), {.classifier = "colour", .published = published});
    EXPECT_EQ(explanation.sentence, "red, because ruddy, not leafy.");
    std::vector<std::string> shown;
    for (const auto& example : explanation.concepts[0].neighbours) shown.push_back(example->image);
    EXPECT_THAT(shown, AllOf(SizeIs(3), Each(HasSubstr("red")), Each(Ne(Path("red", 2)))));
  }
  EXPECT_EQ(Explain(workspace, Path("blue", 2)).sentence, "Shows none of the concepts.");
}

TEST_F(Explaining, SaysWhereTheConceptsContradictTheClass) {
  TeachColours();
  EXPECT_EQ(Explain(workspace, Path("red", 2), {"colour", "green"}).sentence,
            "green. But it shows ruddy, which green seldom does; and it lacks leafy, which green "
            "usually shows.");
}

TEST_F(Explaining, PrototypesMayBeAFolderOutsideTheLibrary) {
  std::filesystem::copy(temp / "images/blue", temp / "drawn");
  Teach(workspace, {.name = "azure", .positive = {{(temp / "drawn").string()}}});
  const Explanation explanation = Explain(workspace, Path("blue", 2));
  EXPECT_EQ(explanation.sentence, "Shows azure.");
  EXPECT_FALSE(Explain(workspace, Path("red", 2)).concepts[0].present);
  WriteExplanationPage(workspace, {&explanation, 1}, temp / "why.html");
  EXPECT_THAT(ReadFile(temp / "why.html"), HasSubstr("azure: present"));
}

TEST_F(Explaining, AMatchLightsTheSquareWhereverItLies) {
  TeachColours();
  const Rect inside = Inset(SquareOf(1), {0.3, 0.3, 0.3, 0.3});
  const MatchExplanation why = ExplainMatch(workspace, Path("red", 1), inside, Path("green", 7));
  EXPECT_EQ(why.sentence, "Only the query shows ruddy. Only the match shows leafy.");
  ASSERT_FALSE(why.parts.empty());
  for (const Rect& patch : why.parts[0].match.patches) {
    EXPECT_FALSE(Intersect(patch, SquareOf(7)).empty());
  }
  EXPECT_EQ(ExplainMatch(workspace, Path("red", 0), {}, Path("red", 2)).sentence,
            "Both show ruddy.");
}

TEST_F(Explaining, TheClassTableIsScoredAgainstAnExperts) {
  TeachColours();
  // The expert also expects green to be ruddy, which costs that row a cosine of 1 / sqrt(2).
  WriteFile(temp / "expert.csv", "class,ruddy,leafy\nred,yes,no\ngreen,1,1\n");
  const ClassTable table = TabulateClasses(workspace, {"colour"}, temp / "expert.csv");
  ASSERT_EQ(table.classes[2], "red");
  EXPECT_EQ(table.cells[2][0].share, 1);
  EXPECT_EQ(table.cells[2][1].share, 0);
  EXPECT_NEAR(table.copronn_agreement.value(), (1 + std::sqrt(0.5)) / 2, 1e-6);
  WriteFile(temp / "expert.csv", "class,ruddy\nred,often\n");
  EXPECT_ERROR(TabulateClasses(workspace, {"colour"}, temp / "expert.csv"), "line 2");
}

}  // namespace
}  // namespace akin
