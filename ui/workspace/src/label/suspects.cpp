#include <algorithm>
#include <format>
#include <numeric>

#include "classify/examples.h"
#include "concepts/classify/class_sample.h"
#include "concepts/classify/contradicting.h"
#include "concepts/classify/training.h"
#include "report/figures.h"
#include "workspace/exporting.h"
#include "workspace/labelling.h"
#include "workspace/wording.h"

namespace akin {
namespace {

constexpr std::size_t kFolds = 10;
constexpr std::size_t kContradicting = 3;

RowList SampleOf(const TrainingSet& set, std::size_t most) {
  RowList rows(set.labels.size());
  std::iota(rows.begin(), rows.end(), 0);
  return SampleByClass(set.labels, std::move(rows), most);
}

// The heads learn from a sample, and check every label.
void LimitLearning(TrainingSet& set) {
  std::vector<float> weights(set.weights.size());
  for (const Eigen::Index row : SampleOf(set, kMostLearned)) weights[row] = set.weights[row];
  set.weights = std::move(weights);
}

// A few suspects are compared with every image, and a great many with a sample.
std::vector<RowList> Contradicting(const TrainingSet& set, const std::vector<Doubt>& doubts) {
  constexpr std::size_t kMostPairs = 500'000'000;
  constexpr std::size_t kFewestCompared = 10'000;
  if (doubts.empty()) return {};
  RowList rows(doubts.size());
  std::ranges::transform(doubts, rows.begin(), &Doubt::row);
  const RowList among = SampleOf(set, std::max(kFewestCompared, kMostPairs / rows.size()));
  return NearestContradicting(set, rows, among, kContradicting);
}

}  // namespace

std::vector<Suspect> FindSuspects(Workspace& workspace, const std::string& field,
                                  const std::string& group, std::optional<std::size_t> count) {
  const Recipe recipe{.label = field, .group = group, .fit = {.folds = kFolds}};
  const auto collection = workspace.collection();
  LabelledImages images(workspace, *collection, recipe, ReadLabels(workspace, recipe),
                        Distances::kUnused);
  LimitLearning(images.set);
  const TrainingSet& set = images.set;
  std::vector<Doubt> doubts = DoubtLabels(set, Deal(set, recipe.fit), recipe.fit);
  // The only image of a class cannot be checked against others.
  std::erase_if(doubts, [&](const Doubt& doubt) {
    return images.sizes[doubt.label] == 1 ||
           (!count && (doubt.predicted == doubt.label || doubt.probability <= 0.5F));
  });
  doubts.resize(std::min(doubts.size(), count.value_or(SIZE_MAX)));

  const auto name_of = [&](Eigen::Index row) {
    return workspace.library().Describe(images.specimens[row]).name;
  };
  const auto stored = [&](Eigen::Index row) {
    return AsVector(collection->Stored(images.specimens[row]));
  };
  const std::vector<RowList> contradicting = Contradicting(set, doubts);
  std::vector<Suspect> suspects;
  for (const Doubt& doubt : doubts) {
    const auto row = static_cast<Eigen::Index>(doubt.row);
    Suspect& suspect =
        suspects.emplace_back(images.specimens[row], name_of(row), images.classes[doubt.label],
                              images.classes[doubt.predicted], doubt.label_probability);
    for (const Eigen::Index near : contradicting[suspects.size() - 1]) {
      suspect.neighbours.push_back({images.specimens[near], name_of(near),
                                    images.classes[set.labels[near]],
                                    (stored(near) - stored(row)).norm()});
    }
    std::ranges::sort(suspect.neighbours, {}, &Witness::distance);
  }
  return suspects;
}

void WriteSuspectsPage(Workspace& workspace, std::span<const Suspect> suspects,
                       const std::filesystem::path& file) {
  RequireSafeOutput(workspace.library(), file);
  Page page("Suspect labels");
  if (suspects.empty()) page.AddParagraph("No label looks wrong.");
  for (const Suspect& suspect : suspects) {
    page.AddHeading(std::format("Labelled {} ({} likely); looks like {}", suspect.label,
                                Percent(suspect.probability, 1), suspect.suggestion));
    std::vector figures{CaptionedFigure(workspace, suspect.name, {suspect.label + "?"})};
    for (const Witness& near : suspect.neighbours)
      figures.push_back(WitnessFigure(workspace, near));
    page.AddFigures(figures);
  }
  page.Write(file);
}

}  // namespace akin
