#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "search/resolver.h"
#include "workspace/evaluating.h"

namespace akin {

// What the simulated user knows.
struct Simulation {
  Simulation(Workspace& workspace, const EvaluationOptions& options);

  bool Alike(SpecimenId a, SpecimenId b) const { return label->CodeOf(a) == label->CodeOf(b); }

  EvaluationOptions options;
  Resolver resolver;
  std::shared_ptr<const Column> label;
  std::string where;  // Keeps the labelled images.
  std::shared_ptr<const Selection> labelled;
  std::vector<std::size_t> label_sizes;  // By code.
  std::vector<SpecimenId> queries;       // Each shares its label with another image.
};

Finding SimulateMarks(const Simulation& simulation);
std::optional<Finding> SimulateRegions(const Simulation& simulation);
std::vector<Finding> SimulateConcepts(const Simulation& simulation);

// A curve that is the mean of what is added at each x.
class MeanCurve {
 public:
  void Add(double x, double y);
  Curve Finish(std::string name) const;

 private:
  std::map<double, std::pair<double, int>> sums_;
};

}  // namespace akin
