#pragma once

#include "search/interpreter.h"
#include "workspace/workspace.h"

namespace akin {

// Interprets queries against one state of a library.
class Resolver final : public Interpreter {
 public:
  explicit Resolver(Workspace& workspace)
      : workspace_(workspace), collection_(workspace.collection()) {}

  Workspace& workspace() const { return workspace_; }
  const Collection& collection() const { return *collection_; }

  Request Resolve(const Query& query) const { return Narrowed(query, Interpret(query)); }

  const Space& space() const override { return collection_->space(); }
  std::shared_ptr<const Encoder> Model() const override { return workspace_.encoder(); }
  Matrix Stored(std::span<const SpecimenId> ids) const override;
  Matrix Sampled() const override { return SampleOf(*collection_); }
  Ranking RankFor(const Query& query, Request request) const override;

 protected:
  bool has_regions() const override { return collection_->encoder().patches > 0; }
  const Space& segment_space() const override { return collection_->segment_space(); }
  std::vector<Specimen> Identify(std::span<const std::string> names) const override;
  std::vector<Specimen> Specimens(std::span<const SpecimenId> ids) const override;
  bool HasVector(SpecimenId id) const override { return collection_->HasVector(id); }
  Segments StoredSegments(const Specimen& specimen) const override;
  std::vector<float> SegmentScores(const Vector& part,
                                   std::span<const SpecimenId> ids) const override;
  Axis ConceptAxis(const std::string& name) const override;
  Matrix DirectionsOf(const std::string& field) const override;
  std::optional<double> TileWidth(const Specimen& image) const override;
  const Library* library() const override { return &workspace_.library(); }
  Decoded Look(const Encoder& model, const Specimen& specimen,
               const std::optional<Rect>& crop) const override;
  std::shared_ptr<const void> Recall(const std::string& key, Lasts lasts,
                                     const Memories::Make& make) const override;

 private:
  Request Narrowed(const Query& query, Request request) const;

  Workspace& workspace_;
  std::shared_ptr<const Collection> collection_;
};

}  // namespace akin
