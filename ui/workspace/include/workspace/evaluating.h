#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "retrieval/base/geometry.h"
#include "workspace/workspace.h"

namespace akin {

struct EvaluationOptions {
  std::string label;  // The field that says which images are right answers to each other.
  // Fields whose values are taught as concepts. None: every field with a few common values.
  std::vector<std::string> concept_fields;
  std::size_t queries = 50;
  bool regions = true;  // Costs one pass of the model a query.
};

struct Curve {
  std::string name;
  std::vector<Point> points;
};

// One question about a refinement, and its answer as curves from 0 to 1.
struct Finding {
  std::string name;  // "example", "region", "concept" or "slider".
  std::string title;
  std::string method;  // What the simulated user did, in words.
  std::string x_label;
  std::string y_label;
  std::vector<Curve> curves;
};

// Scores each refinement with a simulated user who knows the labels, leaving out any that the
// library gives no way to try. Seeded, and changes nothing in the library.
std::vector<Finding> Evaluate(Workspace& workspace, const EvaluationOptions& options);

void WriteEvaluationPage(const std::vector<Finding>& findings, const std::filesystem::path& file);

}  // namespace akin
