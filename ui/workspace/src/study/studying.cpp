#include "workspace/studying.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <numeric>
#include <random>

#include "explain/concept_bank.h"
#include "retrieval/base/error.h"
#include "retrieval/base/shuffle.h"
#include "retrieval/base/text.h"
#include "study/records.h"
#include "workspace/wording.h"

namespace akin {
namespace {

constexpr std::size_t kMostTrials = 500;

// From each class in turn. A prototype is left out, since its explanation would be too good.
RowList PickImages(const Collection& collection, const Classifier& classifier,
                   const ConceptBank& bank, const StudyDesign& design) {
  RowList rows(classifier.specimens.size());
  std::iota(rows.begin(), rows.end(), 0);
  std::erase_if(rows, [&](Eigen::Index row) {
    const SpecimenId id = classifier.specimens[row];
    return !collection.Holds(id) || std::ranges::binary_search(bank.taught, id);
  });
  if (rows.size() < design.trials) {
    throw Error(std::format("only {} can be trials; ask for fewer, or label more",
                            CountOf(rows.size(), "labelled image")));
  }
  Shuffle(rows, design.seed);
  std::vector<std::size_t> turn(classifier.specimens.size());
  std::vector<std::size_t> dealt(classifier.summary.classes.size());
  for (const Eigen::Index row : rows) turn[row] = dealt[classifier.labels[row]]++;
  std::ranges::stable_sort(rows, {}, [&](Eigen::Index row) { return turn[row]; });
  rows.resize(design.trials);
  return rows;
}

}  // namespace

void CreateStudy(Workspace& workspace, const std::string& name, const StudyDesign& design) {
  if (Trim(name).empty()) throw UsageError("a study needs a name");
  if (design.trials < 1 || design.trials > kMostTrials) {
    throw UsageError(std::format("the number of trials must be from 1 to {}", kMostTrials));
  }
  if (!(design.wrong >= 0 && design.wrong <= 1)) {
    throw UsageError("the share of wrong predictions must be from 0 to 1");
  }
  if (std::ranges::count(StudyNames(workspace), Trim(name)) > 0) {
    throw Error(std::format("there is a study '{}' already; choose another name", name));
  }
  const Resolver resolver(workspace);
  const auto classifier = LoadClassifier(resolver, design.classifier);
  const auto bank = LoadConceptBank(resolver);
  if (bank->summaries.empty()) {
    throw Error("there are no concepts to explain with; teach one with `akin concept add`");
  }
  StudyPlan plan{classifier->summary.name, design.seed, classifier->summary.classes};
  for (const Eigen::Index row : PickImages(resolver.collection(), *classifier, *bank, design)) {
    const std::string& truth = plan.classes[classifier->labels[row]];
    PlannedTrial trial{classifier->specimens[row], truth, truth};
    if (plan.trials.size() < std::round(design.wrong * design.trials)) {
      // The most plausible of the wrong classes.
      const Specimen image = workspace.library().Describe(trial.specimen);
      const Prediction found = classifier->Predict(resolver, {&image, 1}, kUsualAccuracy)[0];
      trial.shown = found.label != truth ? found.label : found.runner_up;
    }
    plan.trials.push_back(std::move(trial));
  }
  WritePlan(workspace.library(), name, plan);
}

Sitting JoinStudy(Workspace& workspace, const std::string& name) {
  Library& library = workspace.library();
  const StudyPlan plan = ReadPlan(library, name);
  const std::vector<Participant> earlier = ReadParticipants(library, name);
  const std::size_t explained = std::ranges::count(earlier, true, &Participant::explained);
  std::random_device random;
  Participant participant{
      std::format("{:08x}{:04x}", random(), random() & 0xFFFFU), 2 * explained < earlier.size(),
      std::vector<std::size_t>(plan.trials.size()), std::vector<TrialAnswer>(plan.trials.size())};
  // The two groups meet the same orders, so that order does not tell them apart.
  std::iota(participant.order.begin(), participant.order.end(), 0);
  Shuffle(participant.order, plan.seed + 1 + earlier.size() / 2);

  Sitting sitting{participant.id, participant.explained, plan.classes};
  for (const std::size_t index : participant.order) {
    const PlannedTrial& planned = plan.trials[index];
    Trial trial{planned.specimen, library.Describe(planned.specimen).name, planned.shown};
    if (sitting.explained) {
      trial.explanation = Explain(workspace, trial.image, {plan.classifier, planned.shown});
    }
    sitting.trials.push_back(std::move(trial));
  }
  WriteParticipant(library, name, participant);
  return sitting;
}

void AnswerTrial(Workspace& workspace, const std::string& name, const std::string& id,
                 std::size_t trial, const std::string& label, double seconds) {
  const StudyPlan plan = ReadPlan(workspace.library(), name);
  Participant participant = ReadParticipant(workspace.library(), name, id);
  if (trial >= plan.trials.size()) {
    throw UsageError(std::format("the trials run from 1 to {}", plan.trials.size()));
  }
  if (std::ranges::count(plan.classes, label) == 0) {
    throw UsageError(
        std::format("'{}' is no answer; choose {}", label, ListInWords(plan.classes, "or")));
  }
  if (!(std::isfinite(seconds) && seconds >= 0)) throw UsageError("the seconds must be 0 or more");
  if (!participant.answers[trial].label.empty()) {
    throw Error(std::format("trial {} has been answered, and an answer stands", trial + 1));
  }
  participant.answers[trial] = {label, seconds};
  WriteParticipant(workspace.library(), name, participant);
}

void RateStudy(Workspace& workspace, const std::string& name, const std::string& id,
               const std::map<std::string, double>& ratings) {
  Participant participant = ReadParticipant(workspace.library(), name, id);
  for (const auto& [key, value] : ratings) {
    if (!(value >= 1 && value <= kHighestRating)) {
      throw UsageError(std::format("the rating '{}' must be from 1 to {}", key, kHighestRating));
    }
    participant.ratings[key] = value;
  }
  WriteParticipant(workspace.library(), name, participant);
}

}  // namespace akin
