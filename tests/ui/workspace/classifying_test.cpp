#include "workspace/classifying.h"

#include <algorithm>
#include <set>

#include "retrieval/base/files.h"
#include "support/errors.h"
#include "support/folders.h"
#include "support/vectors.h"
#include "workspace/labelling.h"

namespace akin {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::Field;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;
using testing::UnorderedElementsAre;

// Vector n is "vn", and of the class "c" + n % 4. The first 120 of 200 have it as their `kind`.
class Classifying : public testing::Test {
 protected:
  Classifying() {
    Set("kind", 120, [](int n) { return "c" + std::to_string(n % 4); });
  }

  static std::string TruthOf(const std::string& name) {
    return "c" + std::to_string(std::stoi(name.substr(1)) % 4);
  }

  void Set(const std::string& field, int count, const std::function<std::string(int)>& value) {
    FieldChange change{field};
    for (int n = 0; n < count; ++n) change.values.emplace_back(ids[n], value(n));
    ApplyEdit(workspace.library(), "table", {&change, 1});
  }

  std::vector<Prediction> Predictions(const PredictOptions& options = {}) {
    std::vector<Prediction> all;
    Predict(workspace, "k", options,
            [&](auto some) { all.insert(all.end(), some.begin(), some.end()); });
    return all;
  }

  TempFolder temp;
  Workspace workspace{temp / "library", {.mode = OpenMode::kCreate}};
  std::vector<float> rows = ClusteredVectors({});
  std::vector<SpecimenId> ids = ImportRows(workspace.library(), rows, 16);
};

TEST_F(Classifying, PredictsExactlyTheUnlabelledAndChangesNoField) {
  EXPECT_GT(Train(workspace, "k", {"kind"}).assessment.accuracy, 0.97);
  const Revision before = workspace.library().revision();
  const auto predictions = Predictions();
  ASSERT_THAT(predictions, SizeIs(80));
  for (const Prediction& prediction : predictions) {
    EXPECT_EQ(prediction.label, TruthOf(prediction.name));
    EXPECT_EQ(TruthOf(prediction.own->name), prediction.label);
    EXPECT_NE(TruthOf(prediction.other->name), prediction.label);
  }
  EXPECT_GT(std::ranges::count(predictions, true, &Prediction::accepted), 70);
  EXPECT_THAT(Predictions({.accuracy = 1}), Each(Field(&Prediction::accepted, false)));
  EXPECT_EQ(workspace.library().revision(), before);
}

TEST_F(Classifying, RefersWhatIsUnlikeAllItLearnedUntilThatIsLabelled) {
  Train(workspace, "k", {"kind"});
  ImportRows(workspace.library(), ClusteredVectors({.count = 20, .clusters = 1, .seed = 9}), 16,
             200);
  const ReviewQueue queue = QueueForReview(workspace, "k", 0.9, 20);
  EXPECT_EQ(queue.unlabelled, 100);
  std::vector<std::string> strangers;
  for (const Prediction& prediction : queue.first) {
    EXPECT_FALSE(prediction.familiar);
    EXPECT_GE(std::stoi(prediction.name.substr(1)), 200);
    strangers.push_back(prediction.name);
  }
  ASSERT_THAT(strangers, SizeIs(20));
  LabelImages(workspace, "kind", std::span(strangers).first(15), "new");
  EXPECT_THAT(Retrain(workspace, "K").summary.classes, SizeIs(5));
  EXPECT_THAT(Predictions({{strangers.back()}}), ElementsAre(Field(&Prediction::label, "new")));
}

TEST_F(Classifying, KeepsItsLabelsAndFollowsTheVectorsWhenTheyChange) {
  Train(workspace, "k", {"kind"});
  Set("kind", 120, [](int) { return "later"; });
  ImportRows(workspace.library(), ClusteredVectors({.seed = 5}), 16);
  for (const Prediction& prediction : Predictions()) {
    EXPECT_EQ(prediction.label, TruthOf(prediction.name));
  }
}

TEST_F(Classifying, AGroupCannotVouchForItself) {
  // Each tight group of three has a class that nothing else in it foretells.
  ImportRows(workspace.library(), ClusteredVectors({.count = 120, .clusters = 40, .noise = 0.01F}),
             16);
  Set("insect", 120, [](int n) { return std::to_string(n % 40); });
  EXPECT_GT(Train(workspace, "k", {"kind"}).assessment.accuracy, 0.7);
  EXPECT_LT(Train(workspace, "k", {"kind", "insect"}).assessment.accuracy, 0.5);
}

TEST_F(Classifying, WeightsFavourARareClass) {
  Set("rare", 120, [](int n) { return n % 16 == 0 ? "yes" : "no"; });  // A quarter of c0.
  const auto recall = [&](Recipe recipe) {
    recipe.fit.head = HeadKind::kLinear;
    return Train(workspace, "k", recipe).assessment.classes[1].recall;
  };
  EXPECT_GT(recall({.label = "rare", .balanced = true}), recall({"rare"}));
  EXPECT_GT(recall({.label = "rare", .weights = {{"yes", 20}}}), recall({"rare"}));
  EXPECT_ERROR(recall({.label = "rare", .weights = {{"maybe", 2}}}), "no image has the class");
}

TEST_F(Classifying, SaysWhatIsMissing) {
  EXPECT_ERROR(Train(workspace, "k", {"sort"}), "there is no field 'sort'");
  EXPECT_ERROR(Train(workspace, "k", {.label = "kind", .where = "kind = c1"}), "one class only");
  EXPECT_ERROR(Train(workspace, "k", {.label = "kind", .where = "kind = c9"}), "label a few");
  EXPECT_ERROR(Predictions(), "there is no classifier 'k'");
  Set("two", 2, [](int n) { return std::to_string(n); });
  EXPECT_THAT(Train(workspace, "k", {"two"}, temp / "report.html").warnings,
              AllOf(SizeIs(2), Each(HasSubstr("only 1 image"))));
  EXPECT_THAT(Predictions(), Each(Field(&Prediction::accepted, false)));
  EXPECT_THAT(FindSuspects(workspace, "two", "", 5), IsEmpty());
  EXPECT_ERROR(Train(workspace, "k", {.label = "two", .fit = {.split = true}}), "too few");
}

TEST_F(Classifying, SavedPredictionsNeverOverwriteAPersonsValue) {
  Train(workspace, "k", {"kind"});
  Set("k_prediction", 121, [](int) { return "mine"; });
  SavePredictions(workspace, "k", Predictions());
  EXPECT_EQ(workspace.column("k_prediction")->ValueOf(ids[120]), "mine");
  EXPECT_EQ(workspace.column("k_prediction")->ValueOf(ids[121]), "c1");
  EXPECT_EQ(workspace.column("kind")->ValueOf(ids[121]), "");
  LabelImages(workspace, "kind", {{"v121"}}, "c3");
  EXPECT_ERROR(ConfirmPredictions(workspace, "kind", Predictions({{"v121"}})), "labelled 'c3'");
}

TEST_F(Classifying, TheTrustViewKeepsTheTwoDistancesTrue) {
  Train(workspace, "k", {"kind"});
  const TrustView view = ViewTrust(workspace, "k", "v150");
  ASSERT_THAT(view.points, SizeIs(50));
  for (const Witness& witness : {*view.prediction.own, *view.prediction.other}) {
    double squares = 0;
    for (int i = 0; i < 16; ++i) {
      squares += std::pow(rows[150 * 16 + i] - rows[std::stoi(witness.name.substr(1)) * 16 + i], 2);
    }
    const auto [x, y, z] = std::ranges::find(view.points, witness.name, [](const auto& point) {
                             return point.witness.name;
                           })->place;
    EXPECT_NEAR(witness.distance, std::sqrt(squares), 1e-4);
    EXPECT_NEAR(std::hypot(x, y), std::sqrt(squares), 1e-3);
    EXPECT_NEAR(z, 0, 1e-3);
  }
}

TEST_F(Classifying, TheReportHasEveryPartAndKeepsNamesAsText) {
  Set("kind", 120, [](int n) { return "<b>" + std::to_string((n == 0 ? 1 : n) % 4); });
  Train(workspace, "k", {"kind"}, temp / "report.html");
  const std::string page = ReadFile(temp / "report.html");
  for (const char* part : {"Top-3", "Confusion", "Learning", "ROC", "Calibration",
                           "Detect trustworthy", "Detect suspicious", "labelled &lt;b&gt;1"}) {
    EXPECT_THAT(page, HasSubstr(part));
  }
  EXPECT_THAT(page, Not(HasSubstr("<b>")));
}

TEST_F(Classifying, SwappedLabelsAreTheSuspects) {
  LabelImages(workspace, "kind", {{"v1", "v6", "v7"}}, "c0");
  std::vector<std::string> names;
  for (const Suspect& suspect : FindSuspects(workspace, "kind", "", {})) {
    names.push_back(suspect.name);
    EXPECT_EQ(suspect.suggestion, TruthOf(suspect.name));
    EXPECT_THAT(suspect.neighbours,
                AllOf(SizeIs(3), Each(Field(&Witness::label, suspect.suggestion))));
  }
  EXPECT_THAT(names, UnorderedElementsAre("v1", "v6", "v7"));
}

TEST_F(Classifying, AClusterGrowsThroughItsOwnClassFirst) {
  const auto clusters = ClusterUnlabelled(workspace, "kind", 4);
  ASSERT_THAT(clusters, AllOf(SizeIs(4), Each(Field(&ImageCluster::size, 20))));
  const std::string seed = clusters[0].core[0].name;
  std::set<std::string> seen;
  for (int page = 0; page < 2; ++page) {
    std::vector<std::string> names;
    for (const Result& image : GrowCluster(workspace, "kind", {&seed, 1}, 10)) {
      EXPECT_EQ(TruthOf(names.emplace_back(image.name)), TruthOf(seed));
      seen.insert(image.name);
    }
    EXPECT_EQ(LabelImages(workspace, "kind", names, TruthOf(seed)).changed, 10);
  }
  EXPECT_THAT(seen, SizeIs(20));
  EXPECT_THAT(ClusterUnlabelled(workspace, "a new field", 1),
              ElementsAre(Field(&ImageCluster::size, 200)));
}

TEST_F(Classifying, CountsKeepLabelsAndPredictionsApart) {
  Set("site", 200, [](int n) { return n < 100 ? "north" : "south"; });
  Train(workspace, "k", {"kind"});
  const auto counts = CountClasses(workspace, {"kind", {"site"}, "", "k", 1});
  ASSERT_THAT(counts, SizeIs(8));
  EXPECT_THAT(counts[0], FieldsAre("c0", ElementsAre("north"), 25, 0, 0));
  EXPECT_THAT(counts[1], FieldsAre("c0", ElementsAre("south"), 5, 0, 20));
  EXPECT_THAT(CountClasses(workspace, {"kind"})[0], FieldsAre("", IsEmpty(), 80, 0, 0));
}

TEST(ManyLabels, AreSampledOrRefusedByHead) {
  constexpr std::size_t kCount = 101'000;
  const TempFolder temp;
  Workspace workspace(temp / "library", {.mode = OpenMode::kCreate});
  const auto ids = ImportRows(workspace.library(), ClusteredVectors({kCount, 8, 2, 0.2F}), 8);
  FieldChange change{"kind"};
  for (std::size_t n = 0; n < kCount; ++n) change.values.emplace_back(ids[n], n % 2 ? "a" : "b");
  change.values[7].second = "rare";
  ApplyEdit(workspace.library(), "table", {&change, 1});

  EXPECT_ERROR(Train(workspace, "k", {.label = "kind", .fit = {.head = HeadKind::kSvm}}),
               "takes 20,000 labels at most, not 101,000 labels; choose another head");
  const TrainingReport report =
      Train(workspace, "k", {.label = "kind", .fit = {.head = HeadKind::kLinear}});
  EXPECT_GT(report.assessment.accuracy, 0.99);
  EXPECT_THAT(report.warnings, testing::Contains(HasSubstr("of 101,000 labels, a sample")));
  const ClassifierSummary summary = GetClassifier(workspace, "k");
  EXPECT_NEAR(summary.examples, 99'999, 1);
  EXPECT_THAT(summary.classes, ElementsAre("a", "b", "rare"));
}

}  // namespace
}  // namespace akin
