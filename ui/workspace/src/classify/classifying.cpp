#include "workspace/classifying.h"

#include <algorithm>
#include <format>

#include "classify/classifier.h"
#include "retrieval/base/error.h"
#include "retrieval/base/stopwatch.h"
#include "retrieval/base/text.h"
#include "workspace/exporting.h"

namespace akin {
namespace {

constexpr std::size_t kFewestToLearn = 5;
constexpr std::size_t kMostWarnings = 10;

// These two heads compare every example with every other.
void RequireAffordable(const FitOptions& options, std::size_t labels) {
  constexpr std::size_t kMostCompared = 20'000;
  if (labels <= kMostCompared) return;
  if (options.head != HeadKind::kKnn && options.head != HeadKind::kSvm) return;
  throw Error(std::format(
      "the head '{}' takes {} at most, not {}; choose another head, or fewer with a filter",
      NameOf(*options.head), CountOf(kMostCompared, "label"), CountOf(labels, "label")));
}

std::string DescribeValidation(const Split& split, const Recipe& recipe) {
  const std::string grouped = recipe.group.empty() ? "" : ", grouped by " + recipe.group;
  if (split.rotating) return std::format("{}-fold cross-validation{}", split.size(), grouped);
  return (split.reserved ? "the images where " + recipe.test : "a 70/20/10 split") + grouped;
}

std::vector<std::string> WarnOfSmallClasses(const LabelledImages& images) {
  std::vector<std::string> warnings;
  for (std::size_t i = 0; i < images.classes.size(); ++i) {
    if (images.sizes[i] >= kFewestToLearn) continue;
    warnings.push_back(std::format("'{}' has only {}, too few to learn and to test; label more",
                                   images.classes[i], CountOf(images.sizes[i], "image")));
  }
  if (warnings.size() <= kMostWarnings) return warnings;
  return {
      std::format("{} classes have fewer than {} images, too few to learn and to test; label "
                  "more",
                  warnings.size(), kFewestToLearn)};
}

}  // namespace

TrainingReport Train(Workspace& workspace, const std::string& name, const Recipe& recipe,
                     const std::filesystem::path& page) {
  if (Trim(name).empty()) throw UsageError("a classifier needs a name");
  Validate(recipe.fit);
  RequireSafeOutput(workspace.library(), page);
  const Stopwatch watch;
  const auto collection = workspace.collection();
  LabelList labels = ReadLabels(workspace, recipe);
  const std::size_t labelled = labels.size();
  RequireAffordable(recipe.fit, labelled);
  LabelledImages images(workspace, *collection, recipe,
                        SampleLabels(workspace, recipe, std::move(labels)));
  const double reading = watch.seconds();
  const Split split = Deal(images.set, recipe.fit);
  const ClassifierRecord record =
      DeriveClassifier(*collection, std::string(Trim(name)), recipe, images, split);
  WriteClassifier(workspace.library(), record);

  const Trained& trained = record.trained;
  TrainingReport report{record.summary,
                        std::string(NameOf(trained.kind)),
                        DescribeValidation(split, recipe),
                        trained.trust.Describe(),
                        trained.assessment,
                        WarnOfSmallClasses(images),
                        watch.seconds(),
                        reading + trained.fit_seconds};
  if (labelled > kMostLearned) {
    report.warnings.push_back(
        std::format("of {}, a sample of {} was used; a filter can choose them instead",
                    CountOf(labelled, "label"), CountOf(images.specimens.size(), "image")));
  }
  if (page.empty()) return report;
  report.assessment.learning = LearningCurve(std::move(images.set), split, trained);
  WriteTrainingPage(workspace, report, images.specimens, page);
  return report;
}

TrainingReport Retrain(Workspace& workspace, const std::string& name,
                       const std::filesystem::path& page) {
  const ClassifierRecord record = ParseClassifier(ReadClassifierText(workspace.library(), name));
  return Train(workspace, record.summary.name, record.recipe, page);
}

}  // namespace akin
