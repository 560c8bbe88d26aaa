#include <gmock/gmock.h>

#include "journeys/program.h"
#include "retrieval/base/files.h"
#include "support/folders.h"
#include "support/vectors.h"

namespace akin {
namespace {

using testing::HasSubstr;
using testing::SizeIs;

// Vector n is of the class "c" + n % 4. The first 120 of 200 are labelled, and "zero" is a concept.
class TriageJourney : public testing::Test {
 protected:
  TriageJourney() {
    Library library(temp / "library", OpenMode::kCreate);
    ImportRows(library, ClusteredVectors({}), 16);
    std::string table = "path,kind\n";
    for (int n = 0; n < 120; ++n)
      table += "v" + std::to_string(n) + ",c" + std::to_string(n % 4) + "\n";
    WriteFile(temp / "labels.csv", table);
    akin.Lines({"import", "table", temp / "labels.csv"});
    akin.Lines(
        {"concept", "add", "zero", "--positive", "v0", "v4", "v8", "--negative", "v1", "v2", "v3"});
    trained = akin.Line({"train", "k", "--label", "kind"});
  }

  static std::string TruthOf(const Json& line) {
    return "c" + std::to_string(std::stoi(line["path"].get<std::string>().substr(1)) % 4);
  }

  TempFolder temp;
  Program akin{temp / "library"};
  Json trained;
};

TEST_F(TriageJourney, TrainsPredictsExplainsAndTakesACorrection) {
  EXPECT_GT(trained["accuracy"], 0.97);
  const auto lines = akin.Lines({"predict", "k", "--accuracy", "0.9"});
  ASSERT_THAT(lines, SizeIs(80));
  for (const Json& line : lines) EXPECT_EQ(line["label"], TruthOf(line));
  const Json explained = akin.Line({"explain", "v124", "--classifier", "k"});
  EXPECT_EQ(explained["sentence"], "c0, because zero.");
  EXPECT_THAT(explained["concepts"][0]["neighbours"], SizeIs(3));

  EXPECT_THAT(akin.Lines({"review", "k", "--accuracy", "1", "-k", "3"}), SizeIs(3));
  EXPECT_EQ(akin.Line({"review", "k", "v124", "--as", "c1"})["examples"], 121);
  EXPECT_EQ(akin.Line({"suspects", "--label", "kind"})["path"], "v124");
  akin.Lines({"grow", "v123", "--label", "kind", "-k", "10", "--as", "c3"});
  akin.Lines({"count", "--label", "kind", "-o", temp / "counts.csv"});
  EXPECT_THAT(ReadFile(temp / "counts.csv"), HasSubstr("c3,40"));
  EXPECT_EQ(akin.Run({"predict", "k", "--accuracy", "95"}).status, 2);
  EXPECT_EQ(akin.Run({"predict", "other"}).status, 1);
}

// The answers are scripted: one participant follows every prediction, and one knows the truth.
TEST_F(TriageJourney, AStudyCountsWhatEachGroupCaught) {
  akin.Line({"study", "create", "s", "--classifier", "k", "--trials", "4", "--wrong", "0.5"});
  std::string id;
  for (const bool explained : {false, true}) {
    const Json sitting = akin.Line({"study", "join", "s"});
    id = sitting["participant"];
    for (const Json& trial : sitting["trials"]) {
      EXPECT_EQ(trial.contains("sentence"), explained);
      akin.Line({"study", "answer", "s", id, trial["trial"].dump(),
                 explained ? TruthOf(trial) : trial["prediction"].get<std::string>(), "--seconds",
                 trial["trial"].dump()});
    }
  }
  akin.Line({"study", "rate", "s", id, "--helpful", "4"});
  EXPECT_THAT(akin.Run({"study", "answer", "s", id, "1", "c0", "--seconds", "1"}).err,
              HasSubstr("an answer stands"));
  const auto groups = akin.Lines({"study", "report", "s"});
  EXPECT_EQ(groups[0], ParseJson(R"({"group": "prediction", "participants": 1, "answers": 4,
      "accuracy": 0.5, "planted": 2, "caught": 0, "median_seconds": 2.5, "ratings": {}})"));
  EXPECT_EQ(groups[1], ParseJson(R"({"group": "explanation", "participants": 1, "answers": 4,
      "accuracy": 1, "planted": 2, "caught": 1, "median_seconds": 2.5, "ratings": {"helpful": 4}})"));
}

}  // namespace
}  // namespace akin
