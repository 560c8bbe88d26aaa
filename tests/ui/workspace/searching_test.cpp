#include "workspace/searching.h"

#include <set>

#include "retrieval/base/files.h"
#include "retrieval/store/concept_store.h"
#include "support/errors.h"
#include "ui/workspace/swatches.h"
#include "workspace/browsing.h"
#include "workspace/evaluating.h"
#include "workspace/indexing.h"
#include "workspace/saved_searches.h"
#include "workspace/viewing.h"

namespace akin {
namespace {

namespace fs = std::filesystem;
using testing::Contains;
using testing::Not;
using Searching = Swatches;

TEST_F(Searching, AnImageFindsItsColourAndACopyOutsideFindsItFirst) {
  const auto names = Names({.image = Path("red", 2), .k = 7});
  EXPECT_EQ(ShareIn(names, "red"), 1);
  EXPECT_THAT(names, Not(Contains(Path("red", 2))));
  fs::copy_file(Path("green", 5), temp / "outside.png");
  EXPECT_EQ(Names({.image = (temp / "outside.png").string()}).at(0), Path("green", 5));
  EXPECT_EQ(Names({.image = Path("red", 2), .k = 1000}).size(), 3 * kEach - 1);
}

TEST_F(Searching, AQueryImageEditedSinceIndexingIsSeenAsItIsNow) {
  fs::copy_file(Path("green", 5), Path("red", 2), fs::copy_options::overwrite_existing);
  EXPECT_EQ(Names({.image = Path("red", 2)}).at(0), Path("green", 5));
}

TEST_F(Searching, ABoxOrABrushFindsThePartInAnyColourAndPointsAtIt) {
  Index(workspace, {}, {.model = kDefaultModel, .replace = true});  // The tiny one knows no parts.
  const Rect square = SquareOf(1);
  const Query boxed{.image = Path("red", 1), .region = square, .k = 23};
  const Query brushed{
      .image = boxed.image, .brush = {{{square.x + 10, square.y + 10}, 9}}, .k = 23};
  for (const Query& query : {boxed, brushed}) {
    EXPECT_EQ(ShareSquared(Names(query)), 1);
    for (const Result& result : Search(workspace, query)) {
      const Rect truth = SquareOf(std::stoi(fs::path(result.name).stem().string()));
      EXPECT_FALSE(Intersect(truth, {result.point->x, result.point->y, 1, 1}).empty())
          << result.name;
      EXPECT_GT(Intersect(truth, *result.region).area(), 0.5 * truth.area()) << result.name;
      EXPECT_LT(result.region->area(), 64 * 64 / 4) << result.name;
    }
  }
}

TEST_F(Searching, AMarkInARegionSearchMeansThePartAtItsPoint) {
  const Rect square = SquareOf(3);
  Query query{.image = Path("red", 1), .region = SquareOf(1), .where = "folder = blue", .k = 15};
  const auto worst_score = [&](Point point) {
    query.like = {{Path("blue", 3), point}};
    return Search(workspace, query).back().score;
  };
  // Liking the blue ground lifts the images that have only that; liking the square does not.
  EXPECT_GT(worst_score({62, 2}), worst_score({square.x + 10, square.y + 10}) + 0.2);
}

TEST_F(Searching, BadQueriesSayWhatIsWrong) {
  const std::string image = Path("red", 1);
  EXPECT_ERROR(Names({.image = image, .region = Rect{70, 0, 9, 9}}), "outside");
  EXPECT_ERROR(Names({.image = image, .region = Rect{5, 5, 0, 9}}), "no area");
  EXPECT_ERROR(Names({.region = Rect{5, 5, 9, 9}}), "needs the image");
  EXPECT_ERROR(Names({.like = {{image}}, .unlike = {{image}}}), "both like and unlike");
  EXPECT_ERROR(Names({.concepts = {{"fuzzy", 0}}}), "no concept 'fuzzy'");
  EXPECT_ERROR(Names({.concepts = {{"fuzzy", 2}}}), "between -1 and 1");
  EXPECT_ERROR(Names({.where = "colour = red"}), "no field 'colour'; this library has: folder");
  EXPECT_ERROR(Names({.image = "nowhere.png"}), "neither a file nor in the library");
  EXPECT_EQ(Names({.image = image, .region = Rect{-30, -30, 500, 500}}).size(), 20);
}

TEST_F(Searching, FiltersAndGroupsApplyBeforeTheCut) {
  const std::string image = Path("red", 2);
  EXPECT_EQ(ShareIn(Names({.image = image, .where = "folder = blue", .k = 5}), "blue"), 1);
  EXPECT_EQ(ShareIn(Names({.image = image, .other = "folder", .k = 40}), "red"), 0);
  const auto one_each = Names({.image = image, .one_per = "folder"});
  EXPECT_EQ(one_each.size(), 3);
  EXPECT_DOUBLE_EQ(ShareIn(one_each, "green"), 1.0 / 3);
}

TEST_F(Searching, SaysWhichFieldResultsFollowAndCanIgnoreIt) {
  Query query{.image = Path("red", 3), .k = 12};
  const auto followed = FollowedFields(workspace, query, Search(workspace, query));
  ASSERT_EQ(followed.size(), 1);
  EXPECT_EQ(followed[0].value, "red");
  EXPECT_DOUBLE_EQ(followed[0].expected, 1.0 / 3);
  query.ignore = {"folder"};
  EXPECT_LT(ShareIn(Names(query), "red"), 0.7);
  EXPECT_TRUE(FollowedFields(workspace, query, Search(workspace, query)).empty());
}

TEST_F(Searching, PathsNotTakenShowWhatTheRefinementsHide) {
  TeachSquare();
  const Query query{.image = Path("red", 2), .concepts = {{"square", 1}}, .k = 6};
  const auto own = Names(query);
  std::map<std::string, std::vector<std::string>> paths;
  for (const PathNotTaken& path : PathsNotTaken(workspace, query, 3)) {
    for (const Result& result : path.results) {
      paths[path.title].push_back(result.name);
      EXPECT_THAT(own, Not(Contains(result.name)));
    }
  }
  EXPECT_EQ(ShareSquared(own), 1);
  EXPECT_EQ(ShareSquared(paths.at("Pushed away by your refinements")), 0);
  EXPECT_EQ(ShareSquared(paths.at("Less square")), 0);
  EXPECT_EQ(ShareIn(paths.at("Close by, but not red"), "red"), 0);
}

TEST_F(Searching, SuggestsOnlyImagesThatHaveNoMark) {
  const Query query{.image = Path("red", 2), .like = {{Path("red", 4)}}, .k = 100};
  std::set<std::string> suggested;
  for (const Result& result : SuggestMarks(workspace, query)) suggested.insert(result.name);
  EXPECT_EQ(suggested.size(), 3 * kEach - 2);
  EXPECT_FALSE(suggested.contains(Path("red", 4)));
}

TEST_F(Searching, ASavedSearchOutlivesAMovedRootAndARenamedConcept) {
  TeachSquare();
  const Query query{
      .image = Path("red", 2), .unlike = {{Path("blue", 1)}}, .concepts = {{"square", 0.4}}};
  const auto before = Search(workspace, query);
  SaveSearch(workspace, "mine", query);
  fs::rename(temp / "images", temp / "moved");
  EXPECT_ERROR(Relocate(workspace, "", temp / "model"), "does not hold");
  Relocate(workspace, "", temp / "moved");
  RenameConcept(workspace.library(), "square", "box");

  Workspace reopened(temp / "library");
  const auto after = Search(reopened, OpenSavedSearch(reopened, "mine"));
  ASSERT_EQ(after.size(), before.size());
  for (std::size_t i = 0; i < after.size(); ++i) {
    EXPECT_EQ(after[i].specimen, before[i].specimen);
    EXPECT_TRUE(fs::exists(after[i].name));
  }
}

TEST_F(Searching, ThumbnailsStandInWhileTheDriveIsAway) {
  const Query query{.image = Path("red", 1), .region = SquareOf(1)};
  const Image crop = ViewAsModel(workspace, query.image, query.region).image;
  fs::rename(temp / "images", temp / "away");
  EXPECT_EQ(View(workspace, Path("red", 1)).full_size, (Size{64, 64}));
  const Image stand_in = ViewAsModel(workspace, query.image, query.region).image;
  ASSERT_EQ(stand_in.size, crop.size);
  const std::size_t middle = 3 * (crop.size.height / 2 * crop.size.width + crop.size.width / 2);
  for (std::size_t i = middle; i < middle + 3; ++i) EXPECT_NEAR(stand_in.rgb[i], crop.rgb[i], 12);
  EXPECT_EQ(Names(query).size(), 20);
}

TEST_F(Searching, AMarginIsLeftOutOfWhatTheModelSees) {
  const ModelChoice choice{.margin = Margin{.bottom = 0.25}};
  EXPECT_ERROR(Index(workspace, {}, choice), "another margin");
  EXPECT_EQ(Index(workspace, {}, {.margin = choice.margin, .replace = true}).changed, 3 * kEach);
  EXPECT_EQ(ViewAsModel(workspace, Path("red", 1)).shown, (Rect{0, 0, 64, 48}));
}

TEST_F(Searching, ALibraryOfOneImageWithoutRegionsAnswersSensibly) {
  fs::create_directory(temp / "one");
  fs::copy_file(Path("red", 1), temp / "one/a.png");
  Workspace one(temp / "small", {.mode = OpenMode::kCreate});
  Index(one, {.folders = {temp / "one"}}, {.model = (temp / "model").string(), .regions = false});
  const Query itself{.image = (temp / "one/a.png").string()};
  EXPECT_TRUE(Search(one, itself).empty());
  EXPECT_TRUE(SuggestMarks(one, itself).empty());
  EXPECT_TRUE(PathsNotTaken(one, itself, 3).empty());
  EXPECT_NEAR(Search(one, {.image = Path("red", 1)}).at(0).score, 1, 1e-3);
  EXPECT_ERROR(Search(one, {.image = itself.image, .region = SquareOf(1)}), "without regions");
}

TEST_F(Searching, BrowsingSortsNumbersAsNumbersAndCountsValues) {
  const std::vector<SpecimenId> ids = Browse(workspace);
  ApplyEdit(workspace.library(), "test",
            {{{"size", {{ids[5], "10"}, {ids[6], "9"}, {ids[7], "big"}}}}});
  EXPECT_THAT(std::span<const SpecimenId>(Browse(workspace, {.sort_field = "size"})).first(4),
              testing::ElementsAre(ids[6], ids[5], ids[7], ids[0]));
  EXPECT_EQ(CountValues(workspace, "folder", "folder != red").size(), 2);
  EXPECT_EQ(CountValues(workspace, "size").at(0).count, 3 * kEach - 3);
}

TEST_F(Searching, EvaluationTellsALearnableFieldFromNoise) {
  const auto last_value = [&](const std::string& label, const std::string& name) {
    const auto findings = Evaluate(workspace, {label, {label}, 6});
    WriteEvaluationPage(findings, temp / "page.html");
    return std::ranges::find(findings, name, &Finding::name)->curves.at(0).points.back().y;
  };
  EXPECT_GT(last_value("folder", "concept"), 0.98);
  EXPECT_GT(last_value("folder", "example"), 0.98);
  EXPECT_THAT(ReadFile(temp / "page.html"), testing::HasSubstr("<svg"));

  FieldChange noise{"noise"};
  for (const SpecimenId id : Browse(workspace))
    noise.values.emplace_back(id, Slot(id) * 2654435761 % 97 < 48 ? "a" : "b");
  ApplyEdit(workspace.library(), "test", {&noise, 1});
  EXPECT_LT(last_value("noise", "concept"), 0.7);
  EXPECT_ERROR(Evaluate(workspace, {"path"}), "cannot score a search");
}

}  // namespace
}  // namespace akin
