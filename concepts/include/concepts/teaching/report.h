#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace akin {

struct CurvePoint {
  std::size_t examples = 0;
  double auroc = 0;
  double stability = 0;  // Cosine between the direction from this many examples and the final one.
};

// How far a concept can be relied on. The figures are unset where there are too few examples.
struct ConceptQuality {
  std::optional<double> auroc;      // Cross-validated.
  std::optional<double> stability;  // Mean cosine between directions from four fifths of them.
  std::optional<double> p_value;    // The share of random sets that separate as well.
  bool reliable = false;
  std::string verdict;            // One plain sentence.
  std::vector<CurvePoint> curve;  // As the examples were added.
  // Each example's score from a direction that did not see it; above 0 leans positive.
  std::vector<float> held_out;
};

}  // namespace akin
