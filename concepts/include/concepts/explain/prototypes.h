#pragma once

#include <optional>
#include <vector>

#include "concepts/classify/split.h"
#include "retrieval/search/ranking.h"

// CoProNN: an image is explained by the concepts whose prototypes lie near it.

namespace akin {

struct Prototypes {
  Matrix rows;  // A concept's positive examples, in the collection's space.
  Axis axis;
};

// A row an image and a column a concept. A concept is present where its score passes `threshold`.
struct ConceptScores {
  Matrix scores;
  float threshold = 0;

  bool Present(Eigen::Index image, Eigen::Index column) const {
    return scores(image, column) > threshold;
  }
  // Of the images, for each concept.
  std::vector<float> Shares() const;
};

// Each concept alone: standard deviations beyond the midpoint of its examples.
ConceptScores ScoreAlone(const std::vector<Prototypes>& concepts, const Matrix& images);

// As published: each concept's share of the `k` nearest among all the prototypes and a random set,
// averaged over many sets drawn from `pool`. The threshold is an even share unless one is given.
ConceptScores ScoreByVotes(const std::vector<Prototypes>& concepts, const Matrix& images,
                           const Matrix& pool, std::size_t k, std::optional<double> threshold);

// Up to `count` of the rows, the nearest to `image` first.
RowList NearestRows(const Matrix& rows, const Vector& image, std::size_t count);

}  // namespace akin
