// The simulated user marks results and draws regions, through the same queries as a person.

#include <algorithm>
#include <format>

#include "concepts/scores.h"
#include "evaluate/simulation.h"
#include "workspace/searching.h"

namespace akin {
namespace {

constexpr std::size_t kMarksEachRound = 10;
constexpr std::size_t kRounds = 4;
constexpr std::size_t kDeepestRank = 5000;

std::vector<bool> RightAnswers(const Simulation& simulation, SpecimenId image, const Query& query) {
  std::vector<bool> right;
  for (const Hit& hit :
       Rank(simulation.resolver.collection(), simulation.resolver.Resolve(query)).hits) {
    right.push_back(simulation.Alike(hit.specimen, image));
  }
  return right;
}

template <typename Choose>
Curve MarkingCurve(const Simulation& simulation, std::string name, const Choose& choose) {
  Workspace& workspace = simulation.resolver.workspace();
  MeanCurve curve;
  for (const SpecimenId image : simulation.queries) {
    Query query{.image = workspace.library().Describe(image).name, .where = simulation.where};
    const std::size_t relevant = simulation.label_sizes[simulation.label->CodeOf(image)] - 1;
    for (std::size_t round = 0;; ++round) {
      query.k = kDeepestRank;
      std::vector<bool> right = RightAnswers(simulation, image, query);
      right.insert(right.begin(), query.like.size(), true);
      curve.Add(round * kMarksEachRound, AveragePrecision(right, std::min(relevant, right.size())));
      if (round == kRounds) break;
      query.k = kMarksEachRound;
      for (const Result& result : choose(workspace, query)) {
        (simulation.Alike(result.specimen, image) ? query.like : query.unlike)
            .push_back({result.name});
      }
    }
  }
  return curve.Finish(std::move(name));
}

}  // namespace

Finding SimulateMarks(const Simulation& simulation) {
  return {
      "example",
      "By example",
      std::format("From each of {} images, the user marks {} images a round: like where '{}' is "
                  "the query's, and unlike where it is not. Liked images count as found.",
                  simulation.queries.size(), kMarksEachRound, simulation.label->name),
      "marks",
      "average precision",
      {MarkingCurve(simulation, "marking the first results", Search),
       MarkingCurve(simulation, "marking what Akin suggests", SuggestMarks)}};
}

std::optional<Finding> SimulateRegions(const Simulation& simulation) {
  const EncoderInfo& encoder = simulation.resolver.collection().encoder();
  if (!simulation.options.regions || encoder.patches == 0) return std::nullopt;
  MeanCurve whole;
  MeanCurve boxed;
  for (const SpecimenId image : simulation.queries) {
    const Specimen specimen = simulation.resolver.workspace().library().Describe(image);
    Query query{.image = specimen.name, .where = simulation.where, .k = 50};
    for (MeanCurve* curve : {&whole, &boxed}) {
      const std::vector<bool> right = RightAnswers(simulation, image, query);
      for (const std::ptrdiff_t depth : {1, 5, 10, 20, 50}) {
        if (depth > std::ssize(right)) break;
        curve->Add(depth, 1.0 * std::count(right.begin(), right.begin() + depth, true) / depth);
      }
      query.region = Inset(ShownPart(specimen, encoder.margin), {0.25, 0.25, 0.25, 0.25});
    }
  }
  return Finding{"region",
                 "By region",
                 "The user draws a box round the middle of each image, half as wide and half as "
                 "high. This shows whether the surroundings help or mislead where the specimen is "
                 "central.",
                 "results looked at",
                 "share with the query's label",
                 {whole.Finish("whole image"), boxed.Finish("middle of the image")}};
}

}  // namespace akin
