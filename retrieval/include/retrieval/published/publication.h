#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "retrieval/published/publish.h"

namespace akin {

struct PublishedImage {
  Specimen specimen;
  std::vector<float> whole;  // As the model gave it.
  Regions regions;
};

// Which of a publication's images a search may return.
struct PublishedScope {
  std::string where;
  std::string other;  // Leaves out those that share this field with all of `than`.
  std::vector<SpecimenId> than;
  std::string one_per;
  std::vector<SpecimenId> excluded;
  bool exact = false;
  Vector image;  // The query image's, if it is a published one: less is read along this aim.
};

// One edition of a library on PostgreSQL servers. Every answer comes from all its partitions: a
// server that fails, or that has gone on to another edition, makes a method throw Error. Use it on
// one thread at a time.
class Publication {
 public:
  explicit Publication(const PublicationPlace& place);
  ~Publication();

  // Whether every server answers, and still has this edition.
  bool IsCurrent() const;

  const EncoderInfo& encoder() const;
  const std::string& precision() const;
  const Space& space() const;
  const Space& segment_space() const;  // Throws Error where there are no regions.

  // Names match in any letter case; an unknown one throws Error.
  Axis Concept(const std::string& name) const;
  Matrix FieldDirections(const std::string& field) const;

  Matrix Sample() const;  // See SampleOf.

  // As Library::Find does; without their regions.
  std::vector<std::optional<PublishedImage>> Find(std::span<const std::string> names) const;
  // Of the slide that this names, which is not itself published. It reads every name.
  std::vector<SpecimenId> TilesOf(const std::string& slide) const;

  std::vector<PublishedImage> Read(std::span<const SpecimenId> ids, bool with_regions) const;
  Matrix Stored(std::span<const SpecimenId> ids) const;  // Their whole vectors alone.

  // It must not outlive this.
  std::unique_ptr<Searchable> Within(const PublishedScope& scope) const;

 private:
  struct State;
  class Search;
  std::unique_ptr<State> state_;
};

}  // namespace akin
