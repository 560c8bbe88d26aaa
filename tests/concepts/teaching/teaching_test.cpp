
#include <random>

#include "concepts/scores.h"
#include "concepts/teaching/concept_set.h"
#include "concepts/teaching/direction.h"
#include "retrieval/base/hash.h"
#include "support/errors.h"
#include "support/properties.h"

namespace akin {
namespace {

// Noise, with every other row shifted along axis 0.
LabelledRows Examples(int count, float shift, unsigned seed = 1) {
  std::mt19937 random(seed);
  std::normal_distribution<float> normal(0, 0.2F);
  LabelledRows examples{Matrix(count, 24)};
  for (float& value : examples.rows.reshaped()) value = normal(random);
  for (int i = 0; i < count; ++i) {
    examples.positive.push_back(i % 2 == 0);
    examples.rows(i, 0) += i % 2 == 0 ? shift : 0;
  }
  return examples;
}

TEST(Scores, MatchHandCalculations) {
  // Of the six pairs, four are in order and one is tied.
  EXPECT_DOUBLE_EQ(
      Auroc(std::vector{0.9F, 0.4F, 0.4F, 0.1F, 0.7F}, {true, true, false, false, false}), 4.5 / 6);
  EXPECT_DOUBLE_EQ(AveragePrecision({true, false, true}, 3), (1 + 2.0 / 3) / 3);
}

TEST(Concept, FindsThePlantedDirectionAndItsMidpoint) {
  const Axis axis = Separate(Examples(200, 1));
  EXPECT_GT(axis.direction[0], 0.95);
  EXPECT_NEAR(axis.midpoint, 0.5, 0.06);
}

TEST(Concept, ItsAurocIsNearTheTrueOneAndItsDirectionSettles) {
  // Two normal distributions two deviations apart have an AUROC of Phi(sqrt 2) = 0.921.
  const ConceptQuality quality = AssessConcept(Examples(300, 0.4F), 300);
  EXPECT_NEAR(*quality.auroc, 0.921, 0.04);
  EXPECT_LT(*quality.p_value, 0.01);
  EXPECT_TRUE(quality.reliable);
  EXPECT_LT(quality.curve.front().stability, 0.95);
  EXPECT_NEAR(quality.curve.back().stability, 1, 1e-4);
  EXPECT_EQ(quality.curve.back().examples, 300);
}

TEST(Concept, RandomSetsAreSeldomCalledReliable) {
  int reliable = 0;
  for (unsigned seed = 0; seed < 20; ++seed)
    reliable += AssessConcept(Examples(30, 0, seed), 30).reliable ? 1 : 0;
  EXPECT_LE(reliable, 1);
  EXPECT_THAT(AssessConcept(Examples(200, 0), 200).verdict, testing::StartsWith("Too weak"));
}

TEST(Concept, SaysHowManyExamplesItLacks) {
  const ConceptQuality quality = AssessConcept(Examples(5, 1), 5);
  EXPECT_EQ(quality.auroc, std::nullopt);
  EXPECT_EQ(quality.verdict, "Too few examples to rely on: add 2 positives or more.");
}

std::string PackedSet() {
  return PackConceptSet(
      {"model", {{"fuzzy", "shiny", {{"a.jpg", Rect{1, 2, 3, 4}, false, {}, "jpeg", {0.5F, 2}}}}}});
}

TEST(ConceptSet, SurvivesTheRoundTrip) {
  const ConceptSet set = UnpackConceptSet(PackedSet());
  EXPECT_EQ(set.encoder, "model");
  EXPECT_EQ(set.concepts.at(0).opposite, "shiny");
  const StoredExample& example = set.concepts[0].examples.at(0);
  EXPECT_EQ(example.region, (Rect{1, 2, 3, 4}));
  EXPECT_FALSE(example.positive);
  EXPECT_EQ(example.picture, "jpeg");
  EXPECT_THAT(example.vector, testing::ElementsAre(0.5, 2));
}

TEST(ConceptSet, SaysWhatIsWrongWithAFile) {
  EXPECT_ERROR(UnpackConceptSet("path,label\n"), "not a concept set");
  EXPECT_ERROR(UnpackConceptSet(PackedSet().substr(0, 70)), "damaged or incomplete");
  EXPECT_ERROR(UnpackConceptSet(PackedSet().replace(14, 1, "2")), "newer");
}

RC_GTEST_PROP(ConceptSet, NoticesAnyChangedByte, ()) {
  std::string bytes = PackedSet();
  char& byte = bytes[*rc::gen::inRange<std::size_t>(0, bytes.size())];
  byte = *rc::gen::distinctFrom(byte);
  RC_ASSERT_THROWS_AS(UnpackConceptSet(bytes), Error);
}

RC_GTEST_PROP(ConceptSet, BelievesNoCountEvenUnderARightChecksum, ()) {
  std::string payload = PackedSet().substr(48);
  payload[*rc::gen::inRange<std::size_t>(0, payload.size())] =
      *rc::gen::element('\x7f', '\xff', '\x03');
  try {
    const ConceptSet set = UnpackConceptSet("akin concepts 1\n" + ContentHash(payload) + payload);
    RC_ASSERT(PackConceptSet(set).size() <= PackedSet().size());
  } catch (const Error& error) {
    RC_ASSERT(std::string_view(error.what()).starts_with("is damaged"));
  }
}

}  // namespace
}  // namespace akin
