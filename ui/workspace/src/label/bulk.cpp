// Clustering the unlabelled images, growing a cluster, and labelling a page of it.

#include <algorithm>
#include <format>

#include "classify/examples.h"
#include "concepts/classify/head.h"
#include "concepts/label/clusters.h"
#include "report/figures.h"
#include "retrieval/base/error.h"
#include "retrieval/base/sample.h"
#include "retrieval/base/text.h"
#include "search/resolver.h"
#include "workspace/exporting.h"
#include "workspace/labelling.h"
#include "workspace/viewing.h"

namespace akin {
namespace {

constexpr std::size_t kMostClusters = 200;
constexpr std::size_t kMostClustered = 20'000;
constexpr std::size_t kCoreSize = 5;

std::vector<SpecimenId> InLibrary(Workspace& workspace, std::span<const std::string> images) {
  std::vector<SpecimenId> ids;
  for (const auto& id : workspace.library().Find(images)) {
    if (!id) {
      throw FileError(images[ids.size()],
                      "is not in the library, so it cannot be labelled; index it");
    }
    ids.push_back(*id);
  }
  return ids;
}

}  // namespace

std::vector<ImageCluster> ClusterUnlabelled(Workspace& workspace, const std::string& field,
                                            std::size_t count) {
  if (count < 1 || count > kMostClusters) {
    throw UsageError(std::format("the number of clusters must be from 1 to {}", kMostClusters));
  }
  const std::vector<SpecimenId> unlabelled = Unlabelled(workspace, field);
  const Resolver resolver(workspace);
  if (unlabelled.empty()) return {};
  const auto sample = Sample<SpecimenId>(unlabelled, kMostClustered);
  const Matrix rows = resolver.collection().Vectors(sample);
  const Matrix near = Similarities(rows, FindCentres(rows, count));
  const std::vector<int> owners = BestClasses(near);
  std::vector<std::vector<Hit>> members(near.cols());
  for (Eigen::Index i = 0; i < rows.rows(); ++i) {
    members[owners[i]].push_back({sample[i], near(i, owners[i])});
  }
  std::vector<ImageCluster> clusters;
  for (std::vector<Hit>& hits : members) {
    if (hits.empty()) continue;
    std::ranges::stable_sort(hits, std::greater(), &Hit::score);
    clusters.push_back(
        {hits.size() * unlabelled.size() / sample.size(),
         resolver.Describe(std::span(hits).first(std::min(kCoreSize, hits.size())))});
  }
  std::ranges::stable_sort(clusters, std::greater(), &ImageCluster::size);
  return clusters;
}

std::vector<Result> GrowCluster(Workspace& workspace, const std::string& field,
                                std::span<const std::string> seeds, std::size_t count) {
  if (seeds.empty()) throw UsageError("a cluster grows from at least one image; name some");
  // Exactly, so that a cut-off picked on a longer list takes the very images that were seen.
  Request request{.among = std::make_shared<Selection>(Unlabelled(workspace, field)),
                  .k = count,
                  .exact = true};
  const Resolver resolver(workspace);
  const Collection& collection = resolver.collection();
  Vector middle = Vector::Zero(collection.space().dimension());
  for (const std::string& seed : seeds) {
    middle += collection.space().Project(resolver.WholeVector(Locate(&workspace.library(), seed)));
  }
  request.whole.likes = middle.normalized().transpose();
  return resolver.Describe(Rank(collection, request).hits);
}

void WriteGrowthPage(Workspace& workspace, std::span<const Result> grown,
                     const std::filesystem::path& file) {
  RequireSafeOutput(workspace.library(), file);
  Page page("A cluster, from its middle outward");
  std::vector<Figure> figures;
  for (const Result& result : grown) {
    figures.push_back(
        CaptionedFigure(workspace, result.name, {std::to_string(figures.size() + 1)}));
  }
  page.AddFigures(figures);
  page.Write(file);
}

Edit LabelImages(Workspace& workspace, const std::string& field,
                 std::span<const std::string> images, const std::string& value) {
  if (Trim(value).empty()) throw UsageError("the label is empty; give the class's name");
  FieldChange change{field};
  for (const SpecimenId id : InLibrary(workspace, images)) {
    change.values.emplace_back(id, Trim(value));
  }
  return ApplyEdit(workspace.library(), kWindowSource, {&change, 1});
}

Edit ConfirmPredictions(Workspace& workspace, const std::string& field,
                        std::span<const Prediction> predictions) {
  const auto labels = workspace.column(field);
  FieldChange change{field};
  std::vector<std::string> images(predictions.size());
  std::ranges::transform(predictions, images.begin(), &Prediction::name);
  for (const SpecimenId id : InLibrary(workspace, images)) {
    const Prediction& prediction = predictions[change.values.size()];
    if (labels->CodeOf(id) != 0 && labels->ValueOf(id) != prediction.label) {
      throw FileError(
          prediction.name,
          std::format("is labelled '{}' already; change that with --as", labels->ValueOf(id)));
    }
    change.values.emplace_back(id, prediction.label);
  }
  return ApplyEdit(workspace.library(), kWindowSource, {&change, 1});
}

}  // namespace akin
