#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "retrieval/search/query.h"
#include "workspace/predicting.h"

// Labelling in bulk, and checking labels. An image is unlabelled while it lacks the field, which
// need not exist yet.

namespace akin {

struct ImageCluster {
  std::size_t size = 0;
  std::vector<Result> core;  // The few nearest its centre.
};

// Up to `count` clusters of the unlabelled images; the largest first.
std::vector<ImageCluster> ClusterUnlabelled(Workspace& workspace, const std::string& field,
                                            std::size_t count);

// The `count` unlabelled images nearest the middle of `seeds`, from there outward.
std::vector<Result> GrowCluster(Workspace& workspace, const std::string& field,
                                std::span<const std::string> seeds, std::size_t count);
void WriteGrowthPage(Workspace& workspace, std::span<const Result> grown,
                     const std::filesystem::path& file);

// A person's label, on images of the library.
Edit LabelImages(Workspace& workspace, const std::string& field,
                 std::span<const std::string> images, const std::string& value);

// Makes each prediction a person's label, where the image has none.
Edit ConfirmPredictions(Workspace& workspace, const std::string& field,
                        std::span<const Prediction> predictions);

struct Suspect {
  SpecimenId specimen{};
  std::string name;
  std::string label;
  std::string suggestion;
  float probability = 0;            // Of its label, to a head that has not seen it.
  std::vector<Witness> neighbours;  // The nearest of those that are labelled otherwise.
};

// The least likely labels first: `count` of them, or else all that another class is likelier than
// not to replace.
std::vector<Suspect> FindSuspects(Workspace& workspace, const std::string& field,
                                  const std::string& group, std::optional<std::size_t> count);
void WriteSuspectsPage(Workspace& workspace, std::span<const Suspect> suspects,
                       const std::filesystem::path& file);

struct CountOptions {
  std::string field;
  std::vector<std::string> by;
  std::string where;
  std::string classifier;  // Also counts its predictions for the unlabelled images.
  double accuracy = kUsualAccuracy;
};

struct ClassCount {
  std::string label;  // Empty for the unlabelled, where there is no classifier.
  std::vector<std::string> by;
  std::size_t labelled = 0;
  std::size_t accepted = 0;
  std::size_t referred = 0;
};

std::vector<ClassCount> CountClasses(Workspace& workspace, const CountOptions& options);

// The same as rows of text, under a header.
std::vector<std::vector<std::string>> CountRows(const CountOptions& options,
                                                std::span<const ClassCount> counts);

}  // namespace akin
