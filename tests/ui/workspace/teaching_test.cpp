#include "workspace/teaching.h"

#include "retrieval/base/files.h"
#include "support/errors.h"
#include "support/tiny_model.h"
#include "ui/workspace/swatches.h"
#include "workspace/indexing.h"
#include "workspace/searching.h"

namespace akin {
namespace {

namespace fs = std::filesystem;
using Teaching = Swatches;

TEST_F(Teaching, AConceptRanksImagesThatItWasNotTaughtWith) {
  TeachSquare();
  EXPECT_EQ(ShareSquared(Names({.concepts = {{"Square", 1}}, .k = 24})), 1);
  EXPECT_EQ(ShareSquared(Names({.concepts = {{"square", -1}}, .k = 24})), 0);
  EXPECT_EQ(Names({.image = Path("red", 2), .concepts = {{"square", 0}}}),
            Names({.image = Path("red", 2)}));

  const ConceptReport report = ReportConcept(workspace, "square");
  ASSERT_EQ(report.label_next.size(), 8);
  for (const Result& next : report.label_next)
    EXPECT_GE(std::stoi(fs::path(next.name).stem().string()), 8);
}

TEST_F(Teaching, LearnsFromAnOutsideFolderAFilterOrARegionAlone) {
  fs::create_directory(temp / "outside");
  for (int number = 0; number < 4; ++number) fs::copy(Path("green", number), temp / "outside");
  WriteFile(temp / "outside/broken.jpg", "not a picture");
  EXPECT_EQ(Teach(workspace, {.name = "green", .positive = {{(temp / "outside").string()}}}).size(),
            1);
  fs::remove_all(temp / "outside");
  EXPECT_EQ(ShareIn(Names({.concepts = {{"green", 1}}, .k = 12}), "green"), 1);

  Teach(workspace, {.name = "warm",
                    .opposite = "cold",
                    .positive_where = "folder = red",
                    .negative_where = "folder = blue"});
  EXPECT_TRUE(ReportConcept(workspace, "warm").quality.reliable);
  EXPECT_EQ(ShareIn(Names({.concepts = {{"warm", -1}}, .k = 12}), "blue"), 1);
  EXPECT_EQ(PathsNotTaken(workspace, {.concepts = {{"warm", 1}}}, 2).back().title, "More cold");

  Teach(workspace, {.name = "blue", .positive = {{Path("blue", 1), Rect{40, 40, 20, 20}}}});
  EXPECT_EQ(ShareIn(Names({.concepts = {{"blue", 1}}, .k = 8}), "blue"), 1);
}

TEST_F(Teaching, ExamplesCanBeCorrectedAndForgotten) {
  TeachSquare();
  Teach(workspace,
        {.name = "square", .negative = {{Path("red", 1)}}, .forget = {{Path("red", 3)}}});
  const ConceptSummary summary = GetConcept(workspace.library(), "square");
  EXPECT_EQ(summary.positives, 10);
  EXPECT_EQ(summary.negatives, 13);
  RemoveConcept(workspace.library(), "square");
  EXPECT_ERROR(Names({.concepts = {{"square", 1}}}), "no concept");
}

TEST_F(Teaching, ABadLessonChangesNothing) {
  const Example good{Path("red", 1)};
  fs::create_directory(temp / "empty");
  EXPECT_ERROR(Teach(workspace, {.name = "a", .positive = {good, {"nowhere.png"}}}), "nowhere.png");
  EXPECT_ERROR(Teach(workspace, {.name = "a", .positive = {good}, .negative = {good}}),
               "both positive and negative");
  EXPECT_ERROR(Teach(workspace, {.name = "a", .positive = {{(temp / "empty").string()}}}),
               "holds no images");
  EXPECT_ERROR(Teach(workspace, {.name = "a", .positive_where = "folder = pink"}),
               "no image passes");
  EXPECT_ERROR(Teach(workspace, {.name = " ", .positive = {good}}), "needs a name");
  EXPECT_TRUE(ListConcepts(workspace.library()).empty());

  Teach(workspace, {.name = "bare"});
  EXPECT_ERROR(Names({.concepts = {{"bare", 1}}}), "no usable examples");
}

TEST_F(Teaching, AConceptTravelsToALibraryWithAnotherModel) {
  TeachSquare();
  ExportConcepts(workspace, {}, temp / "set");
  EXPECT_THAT(ReadFile(temp / "set"), testing::Not(testing::HasSubstr(temp.path().string())));

  WriteTinyModel(temp / "other model", {.seed = 5});
  Workspace other(temp / "other", {.mode = OpenMode::kCreate});
  Index(other, {.folders = {temp / "images"}}, {.model = (temp / "other model").string()});
  EXPECT_THAT(ImportConcepts(other, temp / "set"), testing::ElementsAre("square"));
  EXPECT_THAT(ImportConcepts(other, temp / "set"), testing::ElementsAre("square 2"));
  const auto ranks_squares_first = [&] {
    std::vector<std::string> names;
    for (const Result& result : Search(other, {.concepts = {{"square", 1}}}))
      names.push_back(result.name);
    return ShareSquared(names) == 1;
  };
  EXPECT_TRUE(ranks_squares_first());
  Index(other, {}, {.model = (temp / "model").string(), .replace = true});
  EXPECT_TRUE(ranks_squares_first());

  fs::resize_file(temp / "set", 2000);
  EXPECT_ERROR(ImportConcepts(other, temp / "set"), "set: is damaged");
  EXPECT_EQ(ListConcepts(other.library()).size(), 2);
}

}  // namespace
}  // namespace akin
