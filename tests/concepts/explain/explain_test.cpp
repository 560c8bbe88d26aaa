#include <gmock/gmock.h>

#include "concepts/explain/correspondence.h"
#include "concepts/explain/prototypes.h"
#include "concepts/explain/tcav.h"
#include "support/vectors.h"

namespace akin {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

const Matrix& Axes() {
  static const Matrix axes = Matrix::Identity(4, 4);
  return axes;
}

Prototypes Along(int axis, int count) {
  return {Axes().row(axis).replicate(count, 1), {Axes().row(axis), 0.5F, 0.1F}};
}

TEST(CoProNN, ConceptsCompeteForVotesOnlyInThePublishedForm) {
  const std::vector concepts{Along(0, 3), Along(1, 3), Along(2, 3)};
  const Matrix image = 0.8F * Axes().row(0) + 0.6F * Axes().row(1);
  const ConceptScores votes = ScoreByVotes(concepts, image, Along(3, 9).rows, 4, 0.4);
  EXPECT_THAT(Vector(votes.scores.row(0)), ElementsAre(0.75, 0.25, 0));
  EXPECT_THAT(votes.Shares(), ElementsAre(1, 0, 0));
  const ConceptScores alone = ScoreAlone(concepts, image);
  EXPECT_NEAR(alone.scores(0, 1), 1, 1e-5);
  EXPECT_THAT(alone.Shares(), ElementsAre(1, 1, 0));
}

TEST(CoProNN, RandomSetsTakeTheVotesOfAnImageWithoutTheConcept) {
  const ConceptScores votes = ScoreByVotes({Along(0, 3)}, Axes().row(3), Along(3, 9).rows, 4, {});
  EXPECT_EQ(votes.scores(0, 0), 0.25);  // Each set is three strong.
  EXPECT_FALSE(votes.Present(0, 0));
}

TEST(Tcav, OnlyTheConceptThatTheHeadUsesIsSignificant) {
  const std::vector<float> values =
      ClusteredVectors({.count = 200, .dimension = 32, .clusters = 1, .noise = 50});
  Matrix images = Eigen::Map<const Matrix>(values.data(), 200, 32);
  NormalizeRows(images);
  Head head{.weights = Matrix::Zero(2, 33)};
  head.weights(0, 1) = -1;
  head.weights(1, 1) = 1;
  const Matrix directions = Matrix::Identity(2, 32);
  const Matrix random = RandomConcepts(images);
  const auto scores = Tcav(head, 1, images, directions, random);
  EXPECT_EQ(scores[0].share, 1);
  EXPECT_GT(scores[0].sensitivity, 0.9);
  EXPECT_LT(scores[0].p_value, 0.01);
  EXPECT_NEAR(scores[1].sensitivity, 0, 0.02);
  EXPECT_GT(scores[1].p_value, 0.5);
  EXPECT_EQ(Tcav(head, 0, images, directions, random)[0].share, 0);
}

TEST(PairSegments, UsesEachOnceAndLeavesOutTheUnlikeAndTheHidden) {
  Matrix match = Axes().colwise().reverse();
  match.row(3) *= 0.9F;
  match.row(2) *= 0.2F;
  Vector shown = Vector::Ones(4);
  shown[3] = 0;
  EXPECT_THAT(PairSegments(Axes(), shown, match, Vector::Ones(4), 4),
              ElementsAre(FieldsAre(2, 1, 1), FieldsAre(0, 3, 0.9F)));
}

}  // namespace
}  // namespace akin
