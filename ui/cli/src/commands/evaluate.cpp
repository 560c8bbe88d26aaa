// akin evaluate.

#include <format>

#include "commands/commands.h"
#include "workspace/evaluating.h"
#include "workspace/exporting.h"

namespace akin {
namespace {

struct EvaluateArguments {
  EvaluationOptions options;
  std::filesystem::path page = "evaluation.html";
};

void RunEvaluate(Console& console, const EvaluateArguments& arguments) {
  RequireSafeOutput(console.Open().library(), arguments.page);
  const std::vector<Finding> findings = Evaluate(console.Open(), arguments.options);
  WriteEvaluationPage(findings, arguments.page);
  for (const Finding& finding : findings) {
    Json curves = Json::object();
    std::vector<std::vector<std::string>> rows{{"  " + finding.x_label}};
    for (const auto& [name, points] : finding.curves) {
      rows.push_back({"  " + name});
      for (const Point& point : points) {
        curves[name].push_back({point.x, point.y});
        if (rows.size() == 2) rows.front().push_back(std::format("{:g}", point.x));
        rows.back().push_back(std::format("{:.2f}", point.y));
      }
    }
    console.Say({{"name", finding.name},
                 {"x", finding.x_label},
                 {"y", finding.y_label},
                 {"curves", curves}},
                std::format("{}: {}", finding.title, finding.y_label));
    console.Table(rows);
  }
  console.Wrote(arguments.page, "the curves");
}

}  // namespace

void AddEvaluateCommand(Command& akin) {
  auto [evaluate, a] =
      akin.Add("evaluate", "Score the refinements with a simulated user", RunEvaluate);
  evaluate
      .Required("--label", "FIELD", a.options.label, "The field that says which images are alike")
      .Option("--concepts", "FIELD", a.options.concept_fields, "Fields whose values to teach [all]")
      .Option("--queries", "N", a.options.queries, "How many images to search from")
      .Flag("--regions,!--no-regions", a.options.regions, "Also try region search [on]")
      .Option("-o,--output", "FILE.html", a.page, "Where to draw the curves [evaluation.html]")
      .RunsModel();
}

}  // namespace akin
