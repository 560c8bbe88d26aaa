#pragma once

#include <memory>
#include <string>

#include "indexer/image/decode.h"
#include "indexer/model/encoder.h"
#include "memories.h"
#include "retrieval/search/query.h"
#include "retrieval/search/ranking.h"
#include "retrieval/search/regions.h"

namespace akin {

// Turns names into vectors, and hits into results. A Resolver does so against one state of a
// library, and a PublishedLibrary against one edition on servers.
class Interpreter {
 public:
  struct Segments {
    SegmentMap map;
    Matrix stored;
  };

  virtual ~Interpreter() = default;

  // `within`, if given, narrows a library's search as a filter does.
  std::vector<Result> Search(const Query& query, const Selection* within = nullptr) const;

  // With the Ranking::part of a region search, the results say where they matched.
  std::vector<Result> Describe(std::span<const Hit> hits, const Vector& part = {}) const;

  // An image's vectors as the model gave them: the stored ones, or else new ones.
  std::vector<float> WholeVector(const Specimen& specimen) const;
  Segments SegmentsOf(const Specimen& specimen) const;

  // How long a remembered answer holds.
  enum class Lasts { kWithTheModel, kWithTheImages };
  template <typename Make>
  auto Remember(const std::string& key, Lasts lasts, const Make& make) const {
    using T = const decltype(make());
    return std::static_pointer_cast<T>(
        Recall(key, lasts, [&] { return std::make_shared<T>(make()); }));
  }

  virtual const Space& space() const = 0;
  virtual std::shared_ptr<const Encoder> Model() const = 0;
  virtual Matrix Stored(std::span<const SpecimenId> ids) const = 0;
  virtual Matrix Sampled() const = 0;  // See SampleOf.

  // Ranks the images that the query's filter and groups allow.
  virtual Ranking RankFor(const Query& query, Request request) const = 0;

 protected:
  // All of a request but which images it allows. The query image is the first that it excludes.
  Request Interpret(const Query& query) const;

  virtual bool has_regions() const = 0;
  virtual const Space& segment_space() const = 0;

  // An image that is only a file has id 0.
  virtual std::vector<Specimen> Identify(std::span<const std::string> names) const = 0;
  virtual std::vector<Specimen> Specimens(std::span<const SpecimenId> ids) const = 0;
  virtual bool HasVector(SpecimenId id) const = 0;
  virtual Segments StoredSegments(const Specimen& specimen) const = 0;
  virtual std::vector<float> SegmentScores(const Vector& part,
                                           std::span<const SpecimenId> ids) const = 0;
  virtual Axis ConceptAxis(const std::string& name) const = 0;
  virtual Matrix DirectionsOf(const std::string& field) const = 0;

  // The width of its tiles, if the image is all of a slide.
  virtual std::optional<double> TileWidth(const Specimen& image) const = 0;

  // The library that can tell of edited files, if there is one.
  virtual const Library* library() const = 0;
  virtual Decoded Look(const Encoder& model, const Specimen& specimen,
                       const std::optional<Rect>& crop) const = 0;
  virtual std::shared_ptr<const void> Recall(const std::string& key, Lasts lasts,
                                             const Memories::Make& make) const = 0;

 private:
  // What the model made of a file or a crop of it.
  struct Seen {
    Embedding embedding;
    Rect shown;

    Segments segments() const;
  };

  std::shared_ptr<const Seen> See(const Specimen& specimen, const std::optional<Rect>& crop) const;
  void InterpretRegion(const Query& query, const Specimen& image, Request& request) const;
  void InterpretMarks(const Query& query, Request& request) const;
  Vector MarkedPart(const Specimen& specimen, const Mark& mark, const Vector& query_part) const;
};

// Throws Error unless this is the very model that made those vectors.
void RequireSameModel(const Encoder& model, const EncoderInfo& stored);

}  // namespace akin
