#include <format>
#include <set>

#include "retrieval/base/files.h"
#include "retrieval/search/selection.h"
#include "retrieval/table/csv.h"
#include "support/errors.h"
#include "support/slides.h"
#include "ui/workspace/swatches.h"
#include "workspace/datasets.h"
#include "workspace/indexing.h"
#include "workspace/json.h"
#include "workspace/objects.h"
#include "workspace/searching.h"
#include "workspace/viewing.h"

namespace akin {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::Pair;
using testing::SizeIs;

class Annotating : public Swatches {
 protected:
  struct Box {
    std::string image;
    std::string label;
    Rect box;
    Size size{64, 64};
  };

  fs::path WriteBoxes(const std::vector<Box>& boxes, const std::string& name = "boxes.json") {
    std::map<std::string, AnnotatedImage> by_name;
    for (const auto& [image, label, box, size] : boxes) {
      by_name.try_emplace(image, image, size)
          .first->second.annotations.push_back({.label = label, .box = box});
    }
    std::vector<AnnotatedImage> images;
    images.reserve(by_name.size());
    for (const auto& [key, image] : by_name) images.push_back(image);
    WriteFile(temp / name, WriteCoco(images));
    return temp / name;
  }
  AnnotationReport Import(const std::vector<Box>& boxes, bool replace = false) {
    return ImportAnnotations(workspace, WriteBoxes(boxes), {.replace = replace});
  }
  void ImportSquares() {
    std::vector<Box> boxes;
    for (const char* colour : {"red", "green", "blue"}) {
      for (int i = 1; i < kEach; i += 2) boxes.push_back({Path(colour, i), "square", SquareOf(i)});
    }
    Import(boxes);
  }
  std::vector<Annotation> On(const std::string& image) {
    return ReadAnnotations(library, library.Find(image).value());
  }
  std::size_t Passing(const std::string& filter) { return workspace.selection(filter)->size(); }

  Library& library = workspace.library();
};

TEST_F(Annotating, LabelsBecomeFieldsThatFollowTheirSource) {
  const std::vector<Box> boxes{{"red/0.png", "dog", {1, 1, 9, 9}},
                               {"red/0.png", "Dog", {5, 5, 9, 9}},
                               {"red/1.png", "hot dog", {1, 1, 9, 9}}};
  EXPECT_EQ(Import(boxes).changes.added, 3);
  EXPECT_EQ(Import(boxes).changes.added, 0);
  EXPECT_EQ(Passing("objects.dog = 2"), 1);
  EXPECT_EQ(Passing("objects contains dog"), 2);
  EXPECT_EQ(Import({boxes[2]}, /*replace=*/true).changes.removed, 2);
  EXPECT_EQ(Passing("objects.dog is not missing"), 0);
  EXPECT_EQ(ForgetAnnotations(workspace, "boxes.json"), 1);
  EXPECT_EQ(Passing("objects is not missing"), 0);
  EXPECT_ERROR(ForgetAnnotations(workspace, "boxes.json"), "no source");
}

TEST_F(Annotating, NamesFromOtherMachinesAreFoundAndNoneIsGuessed) {
  fs::copy_file(Path("red", 0), temp / "images/my bee.png");
  Index(workspace, {});
  const Rect box{1, 1, 9, 9};
  const AnnotationReport report = Import({{"/data/upload/3/0a1b2c3d-my_bee.png", "a", box},
                                          {"/data/local-files/?d=green%2F1.png", "a", box},
                                          {"s3://lab/blue/2.png?key=1", "a", box},
                                          {"C:\\Users\\x\\red\\3.png", "a", box},
                                          {"/one/red/5.png", "a", box},
                                          {"/two/red/5.png", "a", box},
                                          {"4.png", "a", box}});
  EXPECT_EQ(report.images, 4);
  EXPECT_THAT(report.ambiguous, ElementsAre("/one/red/5.png", "/two/red/5.png", "4.png"));
  EXPECT_THAT(On((temp / "images/my bee.png").string()), SizeIs(1));
  EXPECT_ERROR(Import({{"nowhere.png", "a", box}}), "names no image of the library");
}

TEST_F(Annotating, AResizedImageIsFollowedAndAnotherShapeIsReported) {
  const AnnotationReport report = Import({{"red/0.png", "a", {20, 40, 60, 80}, {128, 128}},
                                          {"red/1.png", "a", {1, 1, 9, 9}, {64, 48}}});
  EXPECT_EQ(On(Path("red", 0)).at(0).box, (Rect{10, 20, 30, 40}));
  ASSERT_THAT(report.misfits, SizeIs(1));
  EXPECT_EQ(report.misfits[0].path, Path("red", 1));
}

TEST_F(Annotating, AFolderWithOneBadFileGivesNothing) {
  WriteBoxes({{"red/0.png", "a", {1, 1, 9, 9}}}, "a.json");
  EXPECT_TRUE(HoldsAnnotations(temp.path()));
  EXPECT_FALSE(HoldsAnnotations(temp / "images"));
  EXPECT_FALSE(HoldsAnnotations(Path("red", 0)));
  WriteFile(temp / "b.json", R"([{"data":{"image":"red/1.png"},"annotations":[{"result":[
    {"from_name":"path","type":"choices","value":{"choices":["x"]}}]}]}])");
  EXPECT_ERROR(ImportAnnotations(workspace, temp.path()), "'path'");
  EXPECT_FALSE(HasAnnotations(library));
}

TEST_F(Annotating, ImportingAnExportAddsNothing) {
  ImportSquares();
  using enum AnnotationFormat;
  for (const AnnotationFormat format : {kCoco, kCub, kLabelStudio, kGeoJson}) {
    const fs::path output = temp / std::format("out{}", static_cast<int>(format));
    const AnnotationReport report =
        ImportAnnotations(workspace, ExportAnnotations(workspace, {}, format, output).path);
    EXPECT_EQ(report.changes.known, 24);
    EXPECT_EQ(report.changes.added, 0);
  }
  EXPECT_ERROR(ExportAnnotations(workspace, {}, kCoco, Path("red", 0)), "never written to");
  EXPECT_ERROR(ExportAnnotations(workspace, {}, kCub, temp / "absent/.."), "holds files already");
  EXPECT_ERROR(ExportAnnotations(workspace, {{"circle"}}, kCoco, temp / "a.json"), "'circle'");
}

TEST_F(Annotating, AnAnnotationIsAQueryAndAnExample) {
  ImportSquares();
  Query query{.image = Path("red", 1), .k = 10};
  AimAt(library, "Square", query);
  EXPECT_EQ(query.region, SquareOf(1));
  Query by_number{.k = 10};
  AimAt(library, std::to_string(static_cast<int>(On(Path("red", 1))[0].id)), by_number);
  EXPECT_EQ(by_number, query);

  Teach(workspace, {.name = "yellow", .positive = AnnotatedExamples(workspace, {"square"})});
  EXPECT_EQ(GetConcept(library, "yellow").positives, 24);

  const std::vector<Result> results = Search(workspace, query);
  const fs::path file =
      ExportResultsGeoJson(workspace, {results.data(), 1}, temp / "a.geojson").path;
  const Json feature = ParseJson(ReadFile(file))["features"][0];
  EXPECT_EQ(feature["geometry"]["coordinates"][0][2],
            (Json{results[0].region->right(), results[0].region->bottom()}));
  EXPECT_EQ(feature["properties"]["measurements"]["rank"].get<int>(), 1);
}

TEST_F(Annotating, PartsJoinIntoObjectsThatAreSpecimensUntilTheyGo) {
  Import({{"red/0.png", "head", {4, 4, 10, 20}},
          {"red/0.png", "thorax", {16, 4, 20, 20}},
          {"red/0.png", "thorax", {44, 44, 18, 18}}});
  JoinAnnotations(workspace, {{"head", "thorax"}}, {"bee", 2, /*separate=*/true});
  EXPECT_EQ(IndexObjects(workspace, {{"bee"}}).parts.embedded, 2);
  EXPECT_EQ(IndexObjects(workspace, {{"bee"}}).parts.embedded, 0);
  std::vector<double> widths;
  for (const std::string& name : Names({.where = "label = bee"})) {
    EXPECT_THAT(name, testing::StartsWith(Path("red", 0) + "#object"));
    widths.push_back(Locate(&library, name).rect->width);
  }
  EXPECT_THAT(widths, testing::UnorderedElementsAre(32, 18));
  ForgetAnnotations(workspace, "joined bee");
  EXPECT_EQ(Passing(""), 3 * kEach);
}

TEST_F(Annotating, QuPathCountsFromTheScannedPartOfASlide) {
  const fs::path slide = temp / "images/case.scn";
  const Rect scanned{100, 200, 128, 96};
  WriteScn(slide, scanned, TissueIn({0, 0, 128, 96}));
  Index(workspace, {.tiling = {.side = 32}});
  WriteFile(temp / "case.geojson",
            R"({"type":"Feature","properties":{"classification":{"name":"Tumor"}},
                "geometry":{"type":"Polygon","coordinates":[[[0,0],[70,0],[70,96],[0,96]]]}})");
  ImportAnnotations(workspace, temp / "case.geojson");
  EXPECT_EQ(On(slide.string()).at(0).box, (Rect{100, 200, 70, 96}));

  const std::vector<Result> tiles = Search(workspace, {.where = "path contains .scn", .k = 99});
  const auto objects = workspace.column("objects");
  const Json features = ParseJson(
      ReadFile(ExportResultsGeoJson(workspace, tiles, temp / "hits.geojson").path))["features"];
  ASSERT_GE(tiles.size(), 6);
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    const Rect tile = library.Describe(tiles[i].specimen).rect.value();
    EXPECT_EQ(objects->ValueOf(tiles[i].specimen), tile.x + tile.width / 2 < 170 ? "Tumor" : "");
    EXPECT_EQ(features[i]["geometry"]["coordinates"][0][0], (Json{tile.x - 100, tile.y - 200}));
  }
}

TEST_F(Annotating, ADatasetIsCroppedAndMasked) {
  Import({{"red/1.png", "square", SquareOf(1)}, {"red/2.png", "../../x", {0, 0, 8, 8}}});
  const DatasetReport report = ExportDataset(
      workspace,
      {.each = true, .mask = true, .mask_files = true, .margin = 0.1, .background = {1, 2, 3}},
      temp / "set");
  EXPECT_EQ(report.classes, 2);
  const Table table = ParseTable(ReadFile(temp / "set/labels.csv"), "path");
  const std::vector<std::string>& row = table.rows.at(0).cells;
  const Image picture = Decode(row[0]).image;
  ASSERT_EQ(picture.size, (Size{24, 24}));
  EXPECT_THAT(std::span(picture.rgb).first(3), ElementsAre(1, 2, 3));
  EXPECT_THAT(std::span(picture.rgb).subspan(3 * (2 * 24 + 2), 3), ElementsAre(255, 250, 120));
  EXPECT_EQ(std::ranges::count(Decode(temp / "set/masks" / row[1]).image.rgb, 255), 3 * 20 * 20);
  EXPECT_EQ(fs::canonical(table.rows.at(1).cells[0]).parent_path().parent_path(),
            fs::canonical(temp / "set"));
  EXPECT_ERROR(ExportDataset(workspace, {}, temp / "images"), "holds files already");
}

TEST_F(Annotating, ASplitIsStratifiedAndKeepsGroupsTogether) {
  FieldChange pairs{"pair"};
  for (const char* colour : {"red", "green", "blue"}) {
    for (int i = 0; i < kEach; ++i) {
      pairs.values.emplace_back(*library.Find(Path(colour, i)), colour + std::to_string(i / 2));
    }
  }
  ApplyEdit(library, "test", {&pairs, 1});
  const DatasetReport report = ExportDataset(
      workspace, {.label = "folder", .shares = {{2, 1, 1}}, .group = "pair"}, temp / "set");
  EXPECT_THAT(report.parts,
              ElementsAre(Pair("test", 12), Pair("train", 24), Pair("validation", 12)));
  EXPECT_EQ(std::distance(fs::directory_iterator(temp / "set/test/blue"), {}), 4);
  std::set<std::pair<std::string, std::string>> pair_and_part;
  for (const Table::Row& row : ParseTable(ReadFile(temp / "set/labels.csv"), "path").rows) {
    pair_and_part.emplace(row.cells.back(), row.cells[3]);
    EXPECT_EQ(ReadFile(row.cells[0]), ReadFile(row.cells[4]));
  }
  EXPECT_THAT(pair_and_part, SizeIs(24));
}

TEST_F(Annotating, ADatasetPassesOverAFileThatIsGone) {
  fs::remove(Path("red", 1));
  const DatasetReport report = ExportDataset(workspace, {}, temp / "set");
  EXPECT_EQ(report.pictures, 3 * kEach - 1);
  ASSERT_EQ(report.skipped.size(), 1);
  EXPECT_EQ(report.skipped[0].path, Path("red", 1));
}

}  // namespace
}  // namespace akin
