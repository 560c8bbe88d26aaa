// Explain: the concepts in an image, in a sentence, beside those that are usual in its class.

#include <algorithm>
#include <cmath>
#include <format>

#include "explain/concept_bank.h"
#include "retrieval/base/hash.h"
#include "workspace/viewing.h"
#include "workspace/wording.h"

namespace akin {
namespace {

// A concept is usual in a class where this share has it, and unusual where this share lacks it.
constexpr float kUsual = 0.8F;
// Standard deviations from the midpoint within which a finding is too doubtful to contradict.
constexpr float kDoubtful = 0.25F;
constexpr std::size_t kMostPresent = 5;
constexpr std::size_t kMostAbsent = 2;

std::shared_ptr<const std::vector<float>> UsualShares(const Resolver& resolver,
                                                      const ConceptBank& bank,
                                                      const Classifier& classifier, int label,
                                                      const ExplainOptions& options) {
  Revision version = bank.version;
  version.fields = static_cast<std::int64_t>(Checksum(classifier.summary.stamp));
  const std::string key = std::format("usual {} {} {} {} {}", label, options.published, options.k,
                                      options.threshold.value_or(-1), classifier.summary.name);
  return resolver.workspace().Remember(key, version, [&] {
    return bank.Score(ClassSample(resolver.collection(), classifier, label), options).Shares();
  });
}

// The names of up to `most` of the findings that pass, the clearest first.
template <typename Keep>
std::vector<std::string> NamesOf(std::vector<ConceptFinding> findings, std::size_t most,
                                 const Keep& keep) {
  std::ranges::stable_sort(findings, std::greater(), [](const ConceptFinding& finding) {
    return finding.present ? finding.score : -finding.score;
  });
  std::vector<std::string> names;
  for (const ConceptFinding& finding : findings) {
    if (keep(finding) && names.size() < most) names.push_back(finding.name);
  }
  return names;
}

// "fuzzy and striped, not shiny". Where a class is given, only what speaks for it.
std::string Reasons(const std::vector<ConceptFinding>& findings) {
  const auto present = NamesOf(findings, kMostPresent, [](const ConceptFinding& finding) {
    return finding.present && finding.usual.value_or(1) > 1 - kUsual;
  });
  const auto absent = NamesOf(findings, kMostAbsent, [](const ConceptFinding& finding) {
    return !finding.present && finding.usual.value_or(0) < 0.5F;
  });
  if (absent.empty()) return ListInWords(present);
  return ListInWords(present) + (present.empty() ? "not " : ", not ") + ListInWords(absent, "or");
}

std::string Objections(const std::vector<ConceptFinding>& findings, const std::string& label) {
  std::vector<std::string> objections;
  for (const bool present : {true, false}) {
    const auto names = NamesOf(findings, kMostPresent, [&](const ConceptFinding& finding) {
      return finding.disagrees && finding.present == present;
    });
    if (names.empty()) continue;
    objections.push_back(
        present ? std::format("shows {}, which {} seldom does", ListInWords(names), label)
                : std::format("lacks {}, which {} usually shows", ListInWords(names), label));
  }
  return objections.empty() ? ""
                            : " But it " + objections[0] +
                                  (objections.size() > 1 ? "; and it " + objections[1] : "") + ".";
}

std::string Sentence(const std::vector<ConceptFinding>& findings, const std::string& label) {
  if (findings.empty()) {
    return (label.empty() ? "" : label + ". ") +
           "There are no concepts to explain with; teach one with `akin concept add`.";
  }
  const std::string reasons = Reasons(findings);
  if (!label.empty()) {
    return label + (reasons.empty() ? "." : ", because " + reasons + ".") +
           Objections(findings, label);
  }
  return std::ranges::any_of(findings, &ConceptFinding::present) ? "Shows " + reasons + "."
                                                                 : "Shows none of the concepts.";
}

}  // namespace

Explanation Explain(Workspace& workspace, const std::string& image, const ExplainOptions& options) {
  Validate(options);
  const Resolver resolver(workspace);
  const Specimen specimen = Locate(&workspace.library(), image);
  const auto bank = LoadConceptBank(resolver);
  const Vector row = resolver.collection().space().Project(resolver.WholeVector(specimen));
  const ConceptScores scores = bank->Score(row.transpose(), options);

  Explanation explanation{specimen.name};
  std::string label = options.label;
  std::shared_ptr<const std::vector<float>> usual;
  if (!options.classifier.empty()) {
    const auto classifier = LoadClassifier(resolver, options.classifier);
    if (label.empty()) {
      explanation.prediction = classifier->Predict(resolver, {&specimen, 1}, kUsualAccuracy)[0];
      label = explanation.prediction->label;
    }
    usual = UsualShares(resolver, *bank, *classifier, classifier->ClassNamed(label), options);
  }
  for (std::size_t i = 0; i < bank->summaries.size(); ++i) {
    ConceptFinding finding{bank->summaries[i].name, scores.Present(0, i), scores.scores(0, i)};
    if (usual) {
      finding.usual = (*usual)[i];
      finding.disagrees = (finding.present ? 1 - (*usual)[i] : (*usual)[i]) >= kUsual &&
                          (options.published || std::abs(finding.score) > kDoubtful);
    }
    for (const Eigen::Index near : NearestRows(bank->prototypes[i].rows, row, SIZE_MAX)) {
      if (finding.neighbours.size() == options.neighbours) break;
      const StoredExample& example = bank->examples[i][near];
      const bool itself = example.specimen == specimen.id && !example.region;
      if (!itself) finding.neighbours.emplace_back(bank, &example);
    }
    explanation.concepts.push_back(std::move(finding));
  }
  explanation.sentence = Sentence(explanation.concepts, label);
  if (explanation.prediction && !explanation.prediction->familiar) {
    explanation.sentence += " It is unlike all the images that were learned from.";
  }
  return explanation;
}

}  // namespace akin
