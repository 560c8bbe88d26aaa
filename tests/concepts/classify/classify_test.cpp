#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <random>
#include <set>

#include "concepts/classify/class_sample.h"
#include "concepts/classify/contradicting.h"
#include "concepts/classify/training.h"
#include "retrieval/base/files.h"
#include "support/errors.h"
#include "support/folders.h"

namespace akin {
namespace {

using testing::ElementsAre;

Matrix MatrixOf(const std::vector<std::vector<float>>& rows) {
  Matrix matrix(rows.size(), rows[0].size());
  for (Eigen::Index i = 0; i < matrix.rows(); ++i) matrix.row(i) = AsVector(rows[i]);
  return matrix;
}

RowList FirstRows(std::size_t count) {
  RowList rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

Matrix Unit(Matrix rows) {
  NormalizeRows(rows);
  return rows;
}

TrainingSet SetOf(const Matrix& rows, const std::vector<int>& labels) {
  TrainingSet set{rows, Unit(rows), labels, std::ranges::max(labels) + 1};
  set.weights.assign(labels.size(), 1);
  set.reserved.assign(labels.size(), false);
  set.groups.resize(labels.size());
  std::iota(set.groups.begin(), set.groups.end(), 0);
  return set;
}

Matrix Noise(int rows, int columns, unsigned seed) {
  std::mt19937 random(seed);
  std::normal_distribution<float> normal;
  Matrix noise(rows, columns);
  for (Eigen::Index i = 0; i < noise.size(); ++i) noise.data()[i] = normal(random);
  return noise;
}

// Three classes that overlap: each leans along an axis of its own.
TrainingSet Overlapping(int count, unsigned seed) {
  Matrix rows = Noise(count, 12, seed);
  std::vector<int> labels;
  for (int i = 0; i < count; ++i) rows(i, labels.emplace_back(i % 3)) += 2;
  return SetOf(rows, labels);
}

Trained TrainOn(const TrainingSet& set, const FitOptions& options = {}) {
  return TrainHead(set, Deal(set, options), options);
}

// From make_expected.py.
class Reference : public testing::Test {
 protected:
  nlohmann::json expected =
      nlohmann::json::parse(ReadFile(SourceFolder() / "tests/concepts/classify/expected.json"));
  Matrix rows = MatrixOf(expected["rows"]);
  Matrix queries = MatrixOf(expected["queries"]);
  std::vector<int> labels = expected["labels"];
};

TEST_F(Reference, TrustScoresAgreeWithAlibi) {
  const std::vector<int> predicted = expected["predicted"];
  for (const auto& run : expected["trust"]) {
    const RowList kept = ClassNeighbours(rows, labels, FirstRows(60)).Densest(run["alpha"]);
    const auto found = ClassNeighbours(rows, labels, kept).Find(queries, predicted, run["k"]);
    for (std::size_t i = 0; i < found.size(); ++i) {
      EXPECT_NEAR(found[i].TrustScore(), run["scores"][i], 1e-5) << run["k"] << run["alpha"];
      EXPECT_EQ(labels[found[i].other->row], run["others"][i]);
    }
  }
}

TEST_F(Reference, WeightedHeadsAgreeWithScikitLearn) {
  TrainingSet set = SetOf(rows.array() - 3, labels);
  set.weights = expected["weights"].get<std::vector<float>>();
  for (const auto& [name, kind] :
       {std::pair("linear", HeadKind::kLinear), std::pair("kernel", HeadKind::kKernel)}) {
    const Matrix scores = TrainOn(set, {.head = kind}).head.Scores(Unit(queries.array() - 3));
    // Up to the gain that calibration gives each class.
    const Matrix wanted = MatrixOf(expected["heads"][name]);
    EXPECT_LT((Unit(scores.transpose()) - Unit(wanted.transpose())).cwiseAbs().maxCoeff(), 2e-3)
        << name;
  }
}

TEST(TrustScore, IsTheRatioOfTheTwoDistances) {
  const ClassNeighbours neighbours(MatrixOf({{2.73336, 0}, {0, 4.22289}, {9, 9}}), {0, 1, 1},
                                   FirstRows(3));
  EXPECT_NEAR(neighbours.Find(MatrixOf({{0, 0}}), {{0}}, 1)[0].TrustScore(), 1.54494, 1e-5);
}

TEST(TrustScore, AnExampleIsNoNeighbourOfItself) {
  const Matrix rows = MatrixOf({{0, 0}, {3, 0}, {0, 6}});
  const std::vector<std::optional<Eigen::Index>> selves{0, 1, 2};
  const auto found =
      ClassNeighbours(rows, {0, 0, 1}, FirstRows(3)).Find(rows, {{0, 0, 1}}, 2, selves);
  EXPECT_NEAR(found[0].TrustScore(), 2, 1e-5);
  EXPECT_FALSE(found[2].own);
  EXPECT_EQ(found[2].TrustScore(), 0);
}

TEST(Split, GivesEachPartItsShareOfEveryClass) {
  std::vector<int> labels(300);
  std::fill_n(labels.begin(), 100, 1);
  std::vector<std::array<std::ptrdiff_t, 2>> counts;
  for (const RowList& part : Deal(SetOf(Noise(300, 2, 1), labels), {.split = true}).parts) {
    const std::vector<int> dealt = Gather(labels, part);
    counts.push_back({std::ranges::count(dealt, 0), std::ranges::count(dealt, 1)});
  }
  EXPECT_THAT(counts, ElementsAre(ElementsAre(140, 70), ElementsAre(40, 20), ElementsAre(20, 10)));
}

RC_GTEST_PROP(Split, KeepsGroupsWholeAndEveryRowOnce, ()) {
  const auto groups = *rc::gen::container<std::vector<int>>(40, rc::gen::inRange(0, 12));
  RC_PRE(std::set(groups.begin(), groups.end()).size() > 1);
  TrainingSet set =
      SetOf(Noise(40, 2, 1), *rc::gen::container<std::vector<int>>(40, rc::gen::inRange(0, 4)));
  set.groups = groups;
  const Split split = Deal(set, {.folds = *rc::gen::inRange(2, 8)});
  RC_ASSERT(split.size() > 1);
  RC_ASSERT(split.SeenBy(split.size()) == FirstRows(40));
  for (int part = 0; part < split.size(); ++part) {
    for (const int learned : Gather(groups, split.SeenBy(part))) {
      RC_ASSERT(std::ranges::count(Gather(groups, split.parts[part]), learned) == 0);
    }
  }
}

TEST(Split, ReservedRowsAreNeverLearnedFrom) {
  TrainingSet set = Overlapping(60, 1);
  std::fill(set.reserved.begin() + 45, set.reserved.end(), true);
  const Trained trained = TrainOn(set);
  EXPECT_EQ(trained.trusted, FirstRows(45));
  EXPECT_EQ(trained.assessment.tested, 15);
  set.groups[0] = set.groups[59];
  EXPECT_ERROR(Deal(set, {}), "only part of a group");
}

TEST(Training, ChoosesTheKernelWhereNoPlaneSeparates) {
  const Matrix rows = Noise(200, 3, 1);
  std::vector<int> labels;
  for (const auto row : rows.rowwise()) labels.push_back(row[0] * row[1] > 0 ? 1 : 0);
  EXPECT_GT(TrainOn(SetOf(rows, labels)).assessment.accuracy, 0.85);
  EXPECT_LT(TrainOn(SetOf(rows, labels), {.head = HeadKind::kLinear}).assessment.accuracy, 0.65);
}

TEST(Training, ScoresRandomLabelsAtChanceAndAcceptsNothing) {
  const Trained trained = TrainOn(SetOf(Noise(150, 64, 2), Overlapping(150, 1).labels));
  EXPECT_LT(trained.assessment.accuracy, 0.45);
  EXPECT_FALSE(trained.trust.Threshold(0.95));
}

TEST(Training, ScoresFollowFromTheConfusionMatrix) {
  const Assessment found = TrainOn(Overlapping(90, 1)).assessment;
  const auto& cells = found.confusion;
  EXPECT_DOUBLE_EQ(found.accuracy, (cells[0][0] + cells[1][1] + cells[2][2]) / 90.0);
  EXPECT_DOUBLE_EQ(found.classes[1].recall, cells[1][1] / 30.0);
  EXPECT_DOUBLE_EQ(found.classes[1].precision,
                   1.0 * cells[1][1] / (cells[0][1] + cells[1][1] + cells[2][1]));
  EXPECT_EQ(found.top3, 1);
  for (const SignalScore& signal : found.signals) {
    EXPECT_DOUBLE_EQ(signal.trustworthy.front().y, found.accuracy);
    EXPECT_NEAR(signal.suspicious.front().y, 1 - found.accuracy, 1e-12);
  }
  EXPECT_GT(found.signals[0].trustworthy[25].y, found.accuracy);
  EXPECT_GT(found.signals[0].suspicious[40].y, 1 - found.accuracy);
}

TEST(Training, AcceptedPredictionsKeepTheirPromiseOnNewRows) {
  const TrainingSet set = Overlapping(900, 1);
  const Trained trained = TrainOn(set, {.head = HeadKind::kLinear});
  const TrainingSet fresh = Overlapping(1500, 2);
  const auto judgements =
      Judge(trained.head, ClassNeighbours(set.stored, set.labels, trained.trusted), {},
            {fresh.stored, fresh.rows});
  const double threshold = trained.trust.Threshold(0.95).value();
  double accepted = 0, accepted_right = 0, right = 0, probability = 0, trust = 0;
  for (std::size_t i = 0; i < judgements.size(); ++i) {
    const int hit = judgements[i].label == fresh.labels[i] ? 1 : 0;
    right += hit;
    probability += judgements[i].probability;
    trust += trained.trust.Trust(judgements[i]);
    if (trained.trust.Trust(judgements[i]) < threshold) continue;
    ++accepted;
    accepted_right += hit;
  }
  EXPECT_LT(right / 1500, 0.9);
  EXPECT_GT(accepted_right / accepted, 0.94);
  EXPECT_GT(accepted / 1500, 0.5);
  EXPECT_NEAR(probability / right, 1, 0.04);
  EXPECT_NEAR(trust / right, 1, 0.04);
}

TEST(Head, GradientsMatchFiniteDifferences) {
  const Head head = TrainOn(Overlapping(60, 1), {.head = HeadKind::kKernel}).head;
  const Matrix row = Unit(Noise(1, 12, 3));
  const Matrix step = 0.01F * Unit(Noise(1, 12, 4));
  const float rise = head.Scores(Unit(row + step))(0, 1) - head.Scores(Unit(row - step))(0, 1);
  EXPECT_NEAR(head.Gradients(row, 1).cwiseProduct(step).sum(), rise / 2, 1e-5);
}

TEST(Head, APredictionThatRestsOnOneValueSpreadsMoreUnderDropout) {
  Head head{.weights = Matrix::Zero(2, 11), .sharpness = 3};
  head.weights.row(1).tail(10).fill(1);
  Matrix rows = Matrix::Zero(11, 10);
  rows.topRows(10).setIdentity();
  rows.row(10).fill(0.1F);  // The same score, from all the values evenly.
  const Vector spreads = head.Spread(rows, std::vector(11, 1));
  EXPECT_GT(spreads.head(10).mean(), 0.05);
  EXPECT_NEAR(spreads[10], 0, 1e-5);
}

TEST(ClassSample, KeepsARareClassWholeAndTheOthersInProportion) {
  std::vector<int> labels(6000, 0);
  labels.resize(9000, 1);
  labels.resize(9007, 2);
  EXPECT_EQ(SampleByClass(labels, FirstRows(9007), 9007), FirstRows(9007));
  const RowList rows = SampleByClass(labels, FirstRows(9007), 1077);
  EXPECT_EQ(std::ranges::adjacent_find(rows, std::greater_equal()), rows.end());
  // 100, 100 and 7 are assured, and the other 870 are 87 of every 880 that are left.
  const std::vector<int> taken = Gather(labels, rows);
  EXPECT_EQ(std::ranges::count(taken, 0), 100 + 5900 * 87 / 880);
  EXPECT_EQ(std::ranges::count(taken, 1), 100 + 2900 * 87 / 880);
  EXPECT_EQ(std::ranges::count(taken, 2), 7);
}

TEST(Training, ManyLabelsKeepTheirPromiseWithASampleToMeasureTo) {
  const TrainingSet set = Overlapping(24'000, 1);
  const Trained trained = TrainOn(set, {.head = HeadKind::kLinear});
  EXPECT_NEAR(trained.trusted.size(), 9998, 2);
  const TrainingSet fresh = Overlapping(3000, 2);
  const auto judgements =
      Judge(trained.head, ClassNeighbours(set.stored, set.labels, trained.trusted), {},
            {fresh.stored, fresh.rows});
  const double threshold = trained.trust.Threshold(0.95).value();
  double accepted = 0, right = 0;
  for (std::size_t i = 0; i < judgements.size(); ++i) {
    if (trained.trust.Trust(judgements[i]) < threshold) continue;
    ++accepted;
    right += judgements[i].label == fresh.labels[i] ? 1 : 0;
  }
  EXPECT_GT(right / accepted, 0.94);
  EXPECT_GT(accepted / 3000, 0.5);
}

TEST(Training, DoubtsEveryOneOfManyLabelsInOrder) {
  TrainingSet set = Overlapping(21'000, 1);
  // Labelled 2, but as like class 0 and as unlike its own as can be.
  set.rows.row(20'999) = (Vector::Unit(12, 0) - Vector::Unit(12, 2)).normalized();
  const FitOptions options{.head = HeadKind::kLinear, .folds = 10};
  const std::vector<Doubt> doubts = DoubtLabels(set, Deal(set, options), options);
  ASSERT_EQ(doubts.size(), 21'000);
  EXPECT_EQ(doubts[0].row, 20'999);
  EXPECT_TRUE(std::ranges::is_sorted(doubts, {}, &Doubt::label_probability));
}

TEST(Contradicting, AreTheNearestRowsOfOtherLabels) {
  const TrainingSet set = Overlapping(2500, 1);
  const auto found = NearestContradicting(set, FirstRows(300), FirstRows(2500), 3);
  for (const Eigen::Index row : {0, 1, 255, 299}) {
    std::vector<std::pair<float, Eigen::Index>> others;
    for (Eigen::Index other = 0; other < 2500; ++other) {
      if (other % 3 == row % 3) continue;
      others.emplace_back((set.rows.row(other) - set.rows.row(row)).norm(), other);
    }
    std::ranges::sort(others);
    EXPECT_THAT(found[row], ElementsAre(others[0].second, others[1].second, others[2].second));
  }
}

}  // namespace
}  // namespace akin
