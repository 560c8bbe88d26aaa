#pragma once

#include <memory>
#include <string>

#include "retrieval/search/query.h"
#include "retrieval/search/ranking.h"
#include "retrieval/search/regions.h"
#include "workspace/workspace.h"

namespace akin {

// Turns names into vectors, and hits into results, against one state of the library.
class Resolver {
 public:
  explicit Resolver(Workspace& workspace)
      : workspace_(workspace), collection_(workspace.collection()) {}

  Workspace& workspace() const { return workspace_; }
  const Collection& collection() const { return *collection_; }

  Request Resolve(const Query& query) const;

  // With the Ranking::part of a region search, the results say where they matched.
  std::vector<Result> Describe(std::span<const Hit> hits, const Vector& part = {}) const;

  // An image's vector as the model gave it: the stored one, or else a new one.
  std::vector<float> WholeVector(const Specimen& specimen) const;

  struct Segments {
    SegmentMap map;
    Matrix stored;
  };
  Segments SegmentsOf(const Specimen& specimen) const;

 private:
  // What the model made of a file or a crop of it.
  struct Seen {
    Embedding embedding;
    Rect shown;
  };

  std::shared_ptr<const Seen> See(const Specimen& specimen, const std::optional<Rect>& crop) const;
  void ResolveRegion(const Query& query, const Specimen& image, Request& request) const;
  void ResolveMarks(const Query& query, Request& request) const;
  Vector MarkedPart(const Specimen& specimen, const Mark& mark, const Vector& query_part) const;
  void LeaveOutOwnGroup(const std::string& field, const Specimen& image, Request& request) const;
  Matrix IgnoredDirections(const std::vector<std::string>& fields) const;

  Workspace& workspace_;
  std::shared_ptr<const Collection> collection_;
};

}  // namespace akin
