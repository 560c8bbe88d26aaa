#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/action.h"
#include "retrieval/search/query.h"

namespace akin {

// Makes this the current search, as a new step in the history.
struct SetQuery {
  Query query;
  void ApplyTo(App& app) const;
};

// Starts afresh from an image, or from none. The filter and the groups stay.
struct SearchLike {
  std::string image;
  void ApplyTo(App& app) const;
};

// A box replaces the region; a stroke adds to one that was brushed on the same image.
struct SearchPart {
  std::string image;
  std::optional<Rect> box;
  std::vector<Dab> stroke;
  void ApplyTo(App& app) const;
};

// Replaces any earlier mark on the same images.
struct MarkImages {
  std::vector<Result> images;
  bool like = true;
  void ApplyTo(App& app) const;
};

struct Unmark {
  std::string image;
  void ApplyTo(App& app) const;
};

// A drag is one step in the history, made when the slider is released.
struct MoveSlider {
  std::string concept_name;
  double strength = 0;
  bool released = true;
  void ApplyTo(App& app) const;
};

// What stands in the filter box, for completion; none once the box is left.
struct TypeFilter {
  std::optional<std::string> text;
  void ApplyTo(App& app) const;
};

struct SetFilter {
  std::string where;
  void ApplyTo(App& app) const;
};

// The results leave out what was marked as like, though that is what was found. This lists it.
struct ListLikedOnly {
  bool on = true;
  void ApplyTo(App& app) const;
};

struct ShowMoreResults {
  void ApplyTo(App& app) const;
};

struct GoToStep {
  std::size_t step = 0;
  void ApplyTo(App& app) const;
};

struct WalkHistory {
  bool forward = false;
  void ApplyTo(App& app) const;
};

struct SaveSearchAs {
  std::string name;
  void ApplyTo(App& app) const;
};

struct ReopenSearch {
  std::string name;
  void ApplyTo(App& app) const;
};

struct ForgetSearch {
  std::string name;
  void ApplyTo(App& app) const;
};

}  // namespace akin
