#include "classify/examples.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <map>
#include <numeric>

#include "concepts/classify/class_sample.h"
#include "retrieval/base/error.h"
#include "retrieval/base/parallel.h"
#include "retrieval/base/text.h"
#include "retrieval/store/columns.h"

namespace akin {
namespace {

constexpr std::size_t kMostClasses = 2000;
constexpr double kMostWeight = 1e6;

// Their mean is 1, so that they do not change how far the head is held back.
std::vector<float> RowWeights(const Recipe& recipe, const LabelledImages& images) {
  std::vector<double> by_class;
  by_class.reserve(images.sizes.size());
  for (const std::size_t size : images.sizes) by_class.push_back(recipe.balanced ? 1.0 / size : 1);
  for (const auto& [name, weight] : recipe.weights) {
    const auto found = std::ranges::find(images.classes, name);
    if (found == images.classes.end()) {
      throw Error(std::format("no image has the class '{}'; check the weight's name", name));
    }
    if (!(weight >= 1 / kMostWeight && weight <= kMostWeight)) {
      throw UsageError(std::format("the weight of '{}' must be from 1e-6 to 1e6", name));
    }
    by_class[found - images.classes.begin()] *= weight;
  }
  double mean = 0;
  for (const int label : images.set.labels) mean += by_class[label] / images.specimens.size();
  std::vector<float> weights;
  weights.reserve(images.specimens.size());
  for (const int label : images.set.labels) weights.push_back(by_class[label] / mean);
  return weights;
}

}  // namespace

LabelList ReadLabels(Workspace& workspace, const Recipe& recipe) {
  const auto column = workspace.column(recipe.label);
  const auto among = workspace.selection(recipe.where);
  LabelList labels;
  for (const SpecimenId id : among->ids()) {
    if (column->CodeOf(id) != 0) labels.emplace_back(id, column->ValueOf(id));
  }
  return labels;
}

LabelList SampleLabels(Workspace& workspace, const Recipe& recipe, LabelList labels) {
  if (labels.size() <= kMostLearned) return labels;
  const auto test = recipe.test.empty() ? nullptr : workspace.selection(recipe.test);
  std::map<std::pair<std::string_view, bool>, int> numbers;
  std::vector<int> kinds;
  kinds.reserve(labels.size());
  for (const auto& [id, label] : labels) {
    const int next = static_cast<int>(numbers.size());
    kinds.push_back(numbers.try_emplace({label, test && test->Holds(id)}, next).first->second);
  }
  RowList rows(labels.size());
  std::iota(rows.begin(), rows.end(), 0);
  return Gather(labels, SampleByClass(kinds, std::move(rows), kMostLearned));
}

LabelledImages::LabelledImages(Workspace& workspace, const Collection& collection,
                               const Recipe& recipe, const LabelList& labels, Distances distances) {
  std::map<std::string_view, std::size_t> size_of;
  for (const auto& [id, label] : labels) {
    if (collection.HasVector(id)) ++size_of[label];
  }
  if (size_of.empty()) {
    throw Error(std::format("no image{} has a value of '{}'; label a few of each class first",
                            recipe.where.empty() ? "" : " that passes the filter", recipe.label));
  }
  if (size_of.size() == 1) {
    throw Error(std::format("'{}' has one class only, '{}'; label some images of another",
                            recipe.label, size_of.begin()->first));
  }
  if (size_of.size() > kMostClasses) {
    throw Error(std::format("'{}' has {}, and at most {} can be classes; choose another field",
                            recipe.label, CountOf(size_of.size(), "value"), kMostClasses));
  }
  for (const auto& [name, size] : size_of) {
    classes.emplace_back(name);
    sizes.push_back(size);
  }
  const auto groups = recipe.group.empty() ? nullptr : workspace.column(recipe.group);
  const auto test = recipe.test.empty() ? nullptr : workspace.selection(recipe.test);
  for (const auto& [id, label] : labels) {
    if (!collection.HasVector(id)) continue;
    specimens.push_back(id);
    set.labels.push_back(std::ranges::lower_bound(classes, label) - classes.begin());
    // An image without a value is a group by itself.
    const int group = groups ? groups->CodeOf(id) : 0;
    set.groups.push_back(group != 0 ? -group : static_cast<int>(specimens.size()));
    set.reserved.push_back(test && test->Holds(id));
  }
  if (test && std::ranges::adjacent_find(set.reserved, std::not_equal_to()) == set.reserved.end()) {
    throw Error(
        std::format("the test filter {} must keep some labelled images, but not all", recipe.test));
  }
  set.classes = static_cast<int>(classes.size());
  set.weights = RowWeights(recipe, *this);
  if (distances == Distances::kUnused) {
    set.rows = collection.Vectors(specimens);
    return;
  }
  set.stored = StoredVectors(collection, specimens);
  set.rows = ProjectAll(collection.space(), set.stored);
}

std::vector<SpecimenId> Unlabelled(Workspace& workspace, const std::string& field,
                                   const std::string& where) {
  if (Trim(field).empty()) throw UsageError("the label's field needs a name");
  const auto among = workspace.selection(where);
  if (!FindField(workspace.library(), Trim(field))) return among->ids();
  const auto column = workspace.column(field);
  return among->Where([&](SpecimenId id) { return column->CodeOf(id) == 0; }).ids();
}

Matrix StoredVectors(const Collection& collection, std::span<const SpecimenId> specimens) {
  Matrix stored(specimens.size(), collection.space().dimension());
  for (Eigen::Index i = 0; i < stored.rows(); ++i) {
    stored.row(i) = AsVector(collection.Stored(specimens[i]));
  }
  return stored;
}

Matrix ProjectAll(const Space& space, const Matrix& stored) {
  constexpr std::size_t kBlock = 512;
  Matrix rows(stored.rows(), stored.cols());
  ForEachBlock(rows.rows(), kBlock, [&](std::size_t first, std::size_t count) {
    rows.middleRows(first, count) = space.Project(Matrix(stored.middleRows(first, count)));
  });
  return rows;
}

}  // namespace akin
