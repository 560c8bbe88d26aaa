#pragma once

#include <string>
#include <utility>
#include <vector>

#include "concepts/classify/split.h"
#include "retrieval/search/collection.h"
#include "workspace/classifying.h"

namespace akin {

using LabelList = std::vector<std::pair<SpecimenId, std::string>>;

// A head learns from a sample of this many labels at most.
inline constexpr std::size_t kMostLearned = 100'000;

// The labels that a recipe names, as they are now.
LabelList ReadLabels(Workspace& workspace, const Recipe& recipe);

// Up to kMostLearned of them, with every class, both inside the recipe's test and outside it.
LabelList SampleLabels(Workspace& workspace, const Recipe& recipe, LabelList labels);

// Whether a set has its `stored` vectors, which only trust needs.
enum class Distances { kMeasured, kUnused };

// Labelled images as a head takes them. Throws Error unless they are of two classes or more.
struct LabelledImages {
  LabelledImages(Workspace& workspace, const Collection& collection, const Recipe& recipe,
                 const LabelList& labels, Distances distances = Distances::kMeasured);

  std::vector<std::string> classes;  // Sorted.
  std::vector<std::size_t> sizes;    // Of each class.
  std::vector<SpecimenId> specimens;
  TrainingSet set;
};

// Those that pass `where` and lack the field, which need not exist.
std::vector<SpecimenId> Unlabelled(Workspace& workspace, const std::string& field,
                                   const std::string& where = "");

// The vectors as the model gave them.
Matrix StoredVectors(const Collection& collection, std::span<const SpecimenId> specimens);

// Space::Project, on all cores.
Matrix ProjectAll(const Space& space, const Matrix& stored);

}  // namespace akin
