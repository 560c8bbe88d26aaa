#include "workspace/evaluating.h"

#include <format>

#include "evaluate/simulation.h"
#include "report/page.h"
#include "retrieval/base/error.h"
#include "retrieval/base/sample.h"
#include "retrieval/search/filter.h"

namespace akin {

Simulation::Simulation(Workspace& workspace, const EvaluationOptions& wanted)
    : options(wanted),
      resolver(workspace),
      label(workspace.column(wanted.label)),
      where(QuoteField(wanted.label) + " is not missing"),
      labelled(workspace.selection(where)),
      label_sizes(label->values.size()) {
  for (const SpecimenId id : labelled->ids()) ++label_sizes[label->CodeOf(id)];
  const Selection usable = labelled->Where([&](SpecimenId id) {
    const std::size_t size = label_sizes[label->CodeOf(id)];
    return size > 1 && size < labelled->size();
  });
  queries = Sample<SpecimenId>(usable.ids(), options.queries);
  if (queries.empty()) {
    throw Error(
        std::format("the field '{}' cannot score a search: it needs two values or more, "
                    "and two images that share one",
                    label->name));
  }
}

void MeanCurve::Add(double x, double y) {
  sums_[x].first += y;
  ++sums_[x].second;
}

Curve MeanCurve::Finish(std::string name) const {
  Curve curve{std::move(name)};
  for (const auto& [x, sum] : sums_) curve.points.push_back({x, sum.first / sum.second});
  return curve;
}

std::vector<Finding> Evaluate(Workspace& workspace, const EvaluationOptions& options) {
  if (options.queries == 0) throw UsageError("an evaluation needs at least one query");
  const Simulation simulation(workspace, options);
  std::vector<Finding> findings{SimulateMarks(simulation)};
  if (auto regions = SimulateRegions(simulation)) findings.push_back(std::move(*regions));
  for (Finding& finding : SimulateConcepts(simulation)) findings.push_back(std::move(finding));
  return findings;
}

void WriteEvaluationPage(const std::vector<Finding>& findings, const std::filesystem::path& file) {
  Page page("How well refining works on this library");
  for (const Finding& finding : findings) {
    page.AddHeading(finding.title);
    page.AddParagraph(finding.method);
    Plot plot{.x_label = finding.x_label, .y_label = finding.y_label};
    for (const auto& [name, points] : finding.curves) plot.series.push_back({name, points});
    page.AddPlot(plot);
  }
  page.Write(file);
}

}  // namespace akin
