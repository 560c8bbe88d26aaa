// The simulated user teaches fields' values as concepts, and slides along them.

#include <algorithm>
#include <format>

#include "concepts/scores.h"
#include "concepts/teaching/direction.h"
#include "evaluate/simulation.h"
#include "retrieval/base/sample.h"
#include "retrieval/base/text.h"

namespace akin {
namespace {

constexpr std::size_t kFewestMembers = 10;
constexpr std::size_t kMostConcepts = 40;
constexpr std::size_t kMostScored = 10'000;
constexpr std::size_t kResultsJudged = 10;

// A value of a field, among the labelled images that have the field.
struct Truth {
  Selection members;
  Selection others;
};

std::vector<Truth> FindTruths(const Simulation& simulation) {
  Workspace& workspace = simulation.resolver.workspace();
  std::vector<std::string> fields = simulation.options.concept_fields;
  if (fields.empty()) fields = FieldNames(workspace.library());
  std::vector<std::pair<std::shared_ptr<const Column>, std::uint32_t>> values;
  for (const std::string& field : fields) {
    const auto column = workspace.column(field);
    std::vector<std::size_t> sizes(column->values.size());
    for (const SpecimenId id : simulation.labelled->ids()) ++sizes[column->CodeOf(id)];
    const std::size_t valued = simulation.labelled->size() - sizes[0];
    for (std::uint32_t code = 1; code < sizes.size(); ++code) {
      if (sizes[code] >= kFewestMembers && 2 * sizes[code] <= valued)
        values.emplace_back(column, code);
    }
  }
  std::vector<Truth> truths;
  for (const auto& value : Sample<decltype(values)::value_type>(values, kMostConcepts)) {
    const auto code_of = [&](SpecimenId id) { return value.first->CodeOf(id); };
    truths.push_back(
        {simulation.labelled->Where([&](SpecimenId id) { return code_of(id) == value.second; }),
         simulation.labelled->Where(
             [&](SpecimenId id) { return code_of(id) != value.second && code_of(id) != 0; })});
  }
  return truths;
}

struct Taught {
  Axis axis;
  std::vector<SpecimenId> examples;
};

Taught TeachFrom(const Collection& collection, const Truth& truth, std::size_t each) {
  each = std::min(each, truth.members.size() / 2);
  Taught taught{.examples = Sample<SpecimenId>(truth.members.ids(), each)};
  std::ranges::copy(Sample<SpecimenId>(truth.others.ids(), each),
                    std::back_inserter(taught.examples));
  LabelledRows rows{collection.Vectors(taught.examples), std::vector<bool>(each, true)};
  rows.positive.resize(2 * each, false);
  taught.axis = FitConcept(collection, rows);
  std::ranges::sort(taught.examples);
  return taught;
}

double HeldOutAuroc(const Collection& collection, const Truth& truth, const Taught& taught) {
  std::vector<SpecimenId> ids;
  std::vector<bool> positive;
  for (const Selection* side : {&truth.members, &truth.others}) {
    for (const SpecimenId id : Sample<SpecimenId>(side->ids(), kMostScored)) {
      if (std::ranges::binary_search(taught.examples, id)) continue;
      ids.push_back(id);
      positive.push_back(side == &truth.members);
    }
  }
  return Auroc(collection.Scores(taught.axis.direction, ids), positive);
}

Finding SlideAlong(const Simulation& simulation, const std::vector<Truth>& truths) {
  const Collection& collection = simulation.resolver.collection();
  MeanCurve gained;
  MeanCurve kept;
  MeanCurve both;
  for (const Truth& truth : truths) {
    const Taught taught = TeachFrom(collection, truth, 50);
    const std::size_t queries = 1 + simulation.options.queries / truths.size();
    for (const SpecimenId image : Sample<SpecimenId>(truth.others.ids(), queries, /*seed=*/2)) {
      Request request{.whole = {collection.Vectors({&image, 1})},
                      .among = simulation.labelled,
                      .excluded = taught.examples,
                      .k = kResultsJudged};
      request.excluded.push_back(image);
      for (int step = 0; step <= 4; ++step) {
        const float strength = static_cast<float>(step) / 4;
        if (step > 0) request.sliders = {{taught.axis, strength}};
        for (const Hit& hit : Rank(collection, request).hits) {
          const bool has = truth.members.Holds(hit.specimen);
          const bool alike = simulation.Alike(hit.specimen, image);
          gained.Add(strength, has);
          kept.Add(strength, alike);
          both.Add(strength, has && alike);
        }
      }
    }
  }
  return {"slider",
          "By slider",
          "Each concept is taught from up to 100 labels. From images that lack it, the user moves "
          "its slider and looks at the first ten results that were not examples.",
          "strength",
          "share of results",
          {gained.Finish("have the concept"), kept.Finish("keep the query's label"),
           both.Finish("both")}};
}

}  // namespace

std::vector<Finding> SimulateConcepts(const Simulation& simulation) {
  const Collection& collection = simulation.resolver.collection();
  const std::vector<Truth> truths = FindTruths(simulation);
  if (truths.empty()) return {};
  MeanCurve curve;
  for (const Truth& truth : truths) {
    for (const std::size_t each : {2, 5, 10, 25, 50}) {
      curve.Add(2.0 * each, HeldOutAuroc(collection, truth, TeachFrom(collection, truth, each)));
    }
  }
  return {{"concept",
           "By concept",
           std::format("The user teaches {} from the fields, each from as many positives as "
                       "negatives and from no more than half its images. Each is scored on the "
                       "images that it was not taught with.",
                       CountOf(truths.size(), "value")),
           "labels",
           "AUROC",
           {curve.Finish("mean over the concepts")}},
          SlideAlong(simulation, truths)};
}

}  // namespace akin
