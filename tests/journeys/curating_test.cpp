#include <gmock/gmock.h>

#include <algorithm>
#include <sstream>

#include "indexer/image/decode.h"
#include "journeys/program.h"
#include "retrieval/base/files.h"
#include "support/folders.h"
#include "support/tiny_model.h"
#include "support/vectors.h"

namespace akin {
namespace {

namespace fs = std::filesystem;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

// The sample's coins and galaxies, 24 of each, which look much alike.
class Curating : public testing::Test {
 protected:
  Curating() {
    fs::create_directories(temp / "images");
    for (const char* kind : {"coins", "galaxies"}) {
      fs::copy(SourceFolder() / "assets/sample" / kind, temp / "images" / kind);
    }
    WriteTinyModel(model);
    WriteTinyModel(other_model, {.seed = 1});
  }

  static void Shrink(const fs::path& original, const fs::path& copy) {
    const Image image = Decode(original).image;
    fs::create_directories(copy.parent_path());
    WriteFile(copy,
              EncodeJpeg(Resize(image, {image.size.width * 2 / 3, image.size.height / 2}), 60));
  }

  void Index() const { akin.Lines({"index", temp / "images", "--model", model}); }

  TempFolder temp;
  Program akin{temp / "library"};
  std::string model = temp / "model";
  std::string other_model = temp / "other-model";
  std::string coin = temp / "images/coins/coins-03.jpg";
  std::string galaxy = temp / "images/galaxies/galaxies-05.jpg";
};

TEST_F(Curating, CopiesAreFoundHiddenAndBroughtBack) {
  const std::string twin = temp / "images/coins/twin.jpg";
  const std::string small = temp / "images/galaxies/a-small.jpg";
  fs::copy(coin, twin);
  Shrink(galaxy, small);
  Index();
  EXPECT_THAT(akin.Lines({"duplicates", "-o", temp / "copies.html"}),
              testing::UnorderedElementsAre(
                  Json{{"paths", Json::array({galaxy, small})}, {"exact", false}},
                  testing::AnyOf(Json{{"paths", Json::array({coin, twin})}, {"exact", true}},
                                 Json{{"paths", Json::array({twin, coin})}, {"exact", true}})));
  EXPECT_THAT(ReadFile(temp / "copies.html"), HasSubstr("a-small.jpg"));
  EXPECT_THAT(akin.Lines({"duplicates", "--where", "folder = coins"}), SizeIs(1));

  akin.Lines({"duplicates", "--hide", "--keep", twin});
  EXPECT_THAT(akin.Lines({"hidden"}),
              testing::UnorderedElementsAre(Json{{"path", coin}, {"copy_of", twin}},
                                            Json{{"path", small}, {"copy_of", galaxy}}));
  EXPECT_THAT(akin.Search({galaxy, "-k", "99"}), testing::AllOf(SizeIs(47), Not(Contains(small))));
  EXPECT_THAT(akin.Search({"--where", "hidden_copy_of is not missing"}), SizeIs(2));
  EXPECT_EQ(akin.Line({"train", "kind", "--label", "folder"})["examples"], 48);
  Index();
  EXPECT_THAT(akin.Lines({"duplicates"}), IsEmpty());
  EXPECT_TRUE(fs::exists(coin) && fs::exists(small));

  EXPECT_THAT(akin.Run({"unhide", galaxy}).err, HasSubstr("is not hidden"));
  EXPECT_EQ(akin.Run({"unhide"}).status, 2);
  EXPECT_EQ(akin.Line({"unhide", small})["unhidden"], 1);
  EXPECT_EQ(akin.Line({"unhide", "--all"})["unhidden"], 1);
  EXPECT_THAT(akin.Search({galaxy, "-k", "99"}), SizeIs(49));
}

TEST_F(Curating, TheLabelledCopyIsKeptThoughItIsSmaller) {
  const std::string small = temp / "images/galaxies/a-small.jpg";
  Shrink(galaxy, small);
  Index();
  WriteFile(temp / "labels.csv", "path,shape\n" + small + ",spiral\n");
  akin.Lines({"import", "table", temp / "labels.csv"});
  akin.Lines({"duplicates", "--hide"});
  EXPECT_THAT(akin.Lines({"hidden"}), ElementsAre(Json{{"path", galaxy}, {"copy_of", small}}));
}

TEST_F(Curating, OneCopyStaysWhereMergedLibrariesKeptOppositeOnes) {
  const std::string twin = temp / "images/coins/twin.jpg";
  const std::string third = temp / "images/coins/a-third.jpg";
  fs::copy(coin, twin);
  fs::copy(coin, third);
  Index();
  fs::copy(temp / "library", temp / "theirs", fs::copy_options::recursive);
  akin.Lines({"duplicates", "--hide", "--keep", coin});
  Program(temp / "theirs").Lines({"duplicates", "--hide", "--keep", twin});
  for (int time = 0; time < 2; ++time) {
    akin.Lines({"merge", temp / "theirs"});
    EXPECT_THAT(akin.Search({"-k", "99"}), testing::AllOf(SizeIs(48), Contains(coin)));
  }
}

TEST_F(Curating, ALeakIsFoundInALibraryOfAnotherModel) {
  fs::copy(coin, temp / "images/coins/twin.jpg");  // A copy, but no leak.
  Index();
  const std::string leak = temp / "test/leak.jpg";
  Shrink(galaxy, leak);
  fs::copy(SourceFolder() / "assets/sample/retina", temp / "test");
  const Program test(temp / "test-library");
  test.Lines({"index", temp / "test", "--model", other_model});
  EXPECT_THAT(test.Lines({"duplicates", "--against", temp / "library", "--hide"}),
              ElementsAre(Json{{"paths", Json::array({leak, galaxy})},
                               {"exact", false},
                               {"against", Json::array({galaxy})}}));
  EXPECT_EQ(test.Line({"hidden"})["path"], leak);
  EXPECT_THAT(akin.Lines({"hidden"}), IsEmpty());
  EXPECT_EQ(akin.Run({"duplicates", "--against", temp / "library"}).status, 2);
}

TEST_F(Curating, ImportedVectorsAreComparedAsTheyAre) {
  std::vector<float> rows = ClusteredVectors({});
  rows.resize(rows.size() + 16);
  std::copy_n(rows.begin() + 16, 16, rows.end() - 16);
  rows.back() += 0.05F;
  Library library(temp / "vectors", OpenMode::kCreate);
  ImportRows(library, rows, 16);
  EXPECT_THAT(Program(temp / "vectors").Lines({"duplicates"}),
              ElementsAre(Json{{"paths", Json::array({"v1", "v200"})}, {"exact", false}}));
  Index();
  EXPECT_THAT(akin.Run({"duplicates", "--against", temp / "vectors"}).err,
              HasSubstr("do not compare"));
}

TEST_F(Curating, ClassesAreRenamedAndMerged) {
  Index();
  const auto change = [&](std::vector<std::string> words) {
    words.insert(words.begin(), "class");
    words.insert(words.end(), {"--label", "folder"});
    return akin.Run(words);
  };
  EXPECT_THAT(change({"rename", "coins", "galaxies"}).err, HasSubstr("merge"));
  EXPECT_THAT(change({"merge", "coins", "moons", "--into", "round"}).err, HasSubstr("'moons'"));
  EXPECT_EQ(change({"rename", "Coins", "money"}).status, 0);
  Index();
  EXPECT_THAT(akin.Search({"--where", "folder = money", "-k", "99"}), SizeIs(24));
  EXPECT_EQ(change({"merge", "money", "galaxies", "--into", "round"}).status, 0);
  EXPECT_THAT(akin.Search({"--where", "folder = round", "-k", "99"}), SizeIs(48));
}

TEST_F(Curating, AClassicalHeadPredictsFromWhatWasStored) {
  Index();
  akin.Lines({"concept", "add", "shiny", "--positive", temp / "images/coins"});
  for (const char* head : {"knn", "svm", "forest"}) {
    EXPECT_EQ(akin.Line({"train", "kind", "--label", "folder", "--head", head})["head"], head);
    const auto lines = akin.Lines({"predict", "kind", coin, galaxy});
    EXPECT_EQ(lines.at(0)["label"], "coins") << head;
    EXPECT_EQ(lines.at(1)["label"], "galaxies") << head;
  }
  const Outcome table = akin.Run({"classes", "kind"});
  EXPECT_THAT(table.out, testing::AllOf(HasSubstr("copronn"), Not(HasSubstr("tcav"))));
  EXPECT_THAT(table.err, HasSubstr("no gradients"));
}

TEST_F(Curating, EncodersAreComparedThoughOneFailsAndNoLibraryIsMade) {
  fs::create_directories(temp / "no-model");
  WriteFile(temp / "images/coins/broken.jpg", "\xFF\xD8 no picture");
  const Outcome outcome = akin.Run({"compare", temp / "images", "--model", temp / "no-model",
                                    "--model", model, "--model", other_model, "--json"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("broken.jpg"));
  std::vector<Json> lines;
  std::istringstream stream(outcome.out);
  for (std::string line; std::getline(stream, line);) lines.push_back(ParseJson(line));
  ASSERT_THAT(lines, SizeIs(3));
  EXPECT_TRUE(lines[0].contains("error"));
  for (const Json& line : {lines[1], lines[2]}) {
    EXPECT_EQ(line["images"], 48);
    EXPECT_GT(line["precision"], 0.7);
    for (const std::string figure : {"precision", "accuracy", "images_per_second"}) {
      EXPECT_LE(line[figure + "_interval"][0], line[figure]);
      EXPECT_GE(line[figure + "_interval"][1], line[figure]);
    }
  }
  // Wilson's interval for 48 of 48, from a table.
  EXPECT_EQ(lines[1]["accuracy"], 1.0);
  EXPECT_NEAR(lines[1]["accuracy_interval"][0].get<double>(), 0.9259, 1e-4);
  EXPECT_FALSE(fs::exists(temp / "library"));
}

TEST_F(Curating, EncodersAreComparedOnATableOrALibraryWhichStaysAsItWas) {
  std::string table = "Path;Side\n";
  for (int n = 10; n < 25; ++n) {  // Labels that nothing in the pictures tells.
    for (const std::string name : {"coins/coins-", "galaxies\\galaxies-"}) {
      table += name + std::to_string(n) + (n % 2 == 0 ? ".jpg;even\n" : ".jpg;odd\n");
    }
  }
  WriteFile(temp / "labels.csv", table);
  const Json by_chance = akin.Line({"compare", temp / "images", "--table", temp / "labels.csv",
                                    "--label", "side", "--model", model});
  EXPECT_EQ(by_chance["images"], 30);
  EXPECT_NEAR(by_chance["precision"].get<double>(), 0.47, 0.1);

  Index();
  const Revision before = Library(temp / "library").revision();
  EXPECT_EQ(akin.Line({"compare", "--label", "folder", "--model", other_model, "--sample",
                       "20"})["images"],
            20);
  EXPECT_EQ(Library(temp / "library").revision(), before);
  EXPECT_THAT(akin.Run({"compare", temp / "images/coins", "--model", other_model}).err,
              HasSubstr("two classes"));
}

}  // namespace
}  // namespace akin
