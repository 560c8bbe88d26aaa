#pragma once

#include <array>
#include <memory>
#include <vector>

#include "widgets/ui.h"

namespace akin {

// Teaches one concept: a question at a time, with how good it has become and all its examples.
class WorkbenchPanel {
 public:
  void Draw(Ui& ui, const ImRect& area);

 private:
  void DrawExamples(Ui& ui, bool positive);

  std::shared_ptr<const ConceptReport> sorted_;
  std::array<std::vector<std::size_t>, 2> sides_;  // Its examples: no and yes, the weakest first.
};

// The verdict, the figures, the curve and the images at the concept's two ends.
void DrawConceptQuality(Ui& ui);

}  // namespace akin
