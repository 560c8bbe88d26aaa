#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "retrieval/search/collection.h"
#include "retrieval/store/fields.h"

namespace akin {

// What a search knows of its aim, as unit rows in one space. Any of them may be empty.
struct Evidence {
  Matrix query;  // One row at most.
  Matrix likes;
  Matrix unlikes;

  bool marked() const { return likes.rows() + unlikes.rows() > 0; }
  bool empty() const { return query.rows() == 0 && !marked(); }
};

// A quality that images have more or less of.
struct Axis {
  Vector direction;    // Of unit length.
  float midpoint = 0;  // Halfway between the examples that have it and those that do not.
  float spread = 1;    // The standard deviation along it.
};

struct Slider {
  Axis axis;
  float strength = 0;
};

// A query with its names turned into vectors.
struct Request {
  Evidence whole;
  Evidence parts;  // In the segments' space; empty unless this is a region search.
  std::vector<Slider> sliders;
  Matrix ignored;  // Orthonormal directions that do not count towards likeness.

  std::shared_ptr<const Selection> among;
  std::vector<SpecimenId> excluded;
  std::shared_ptr<const Column> one_per;
  std::size_t k = 20;
  bool exact = false;
};

struct Hit {
  SpecimenId specimen{};
  float score = 0;
};

std::vector<SpecimenId> IdsOf(std::span<const Hit> hits);

struct Ranking {
  std::vector<Hit> hits;  // Best first; equal scores go by id.
  Vector part;            // Of a region search: the direction along which segments were scored.
};

Ranking Rank(const Collection& collection, const Request& request);

// The directions along which a field's values differ from one another, as orthonormal rows.
Matrix FieldDirections(const Collection& collection, const Column& field);

}  // namespace akin
