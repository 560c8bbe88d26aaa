#pragma once

#include <filesystem>
#include <string>

#include "concepts/saliency/heat_map.h"
#include "concepts/saliency/methods.h"
#include "concepts/saliency/progress.h"
#include "workspace/workspace.h"

namespace akin {

// What a map is to explain: a classifier's class, a concept, or the similarity to another image.
struct SaliencyQuestion {
  std::string classifier;
  std::string label;  // Empty for the class that it predicts.
  std::string concept_name;
  std::string like;

  bool operator==(const SaliencyQuestion&) const = default;
};

struct Saliency {
  std::string image;
  SaliencyQuestion question;
  SaliencyOptions options;
  std::string label;  // The class, the concept or the other image.
  float score = 0;
  HeatMap map;
  Rect seen;           // The part of the page that the model sees, which is what the map covers.
  double seconds = 0;  // Without loading the model.
};

Saliency MapImage(Workspace& workspace, const std::string& image, const SaliencyQuestion& question,
                  const SaliencyOptions& options = {},
                  const SaliencyProgress& progress = IgnoreProgress);

inline constexpr double kUsualOpacity = 0.55;

struct SaliencyFiles {
  std::filesystem::path picture;
  std::filesystem::path map;
  Rect covered;  // The part of the page that both cover: all of it, or a specimen's rectangle.
};

// A PNG overlay and a float32 .npy array, at the image's full size and 0 in the library's margin.
// Their names differ for each image, question and set of options.
SaliencyFiles WriteSaliency(Workspace& workspace, const Saliency& saliency,
                            const std::filesystem::path& folder, double opacity = kUsualOpacity);

}  // namespace akin
