#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "retrieval/search/query.h"

namespace akin {

// The searches of one sitting, as a tree: going back and searching again starts a branch, and
// loses nothing. A plain value that touches no disk.
class History {
 public:
  struct Step {
    Query query;
    std::optional<std::size_t> parent;  // Unset for the first step, which is the empty query.
    std::optional<std::size_t> redo;    // The child that was visited last.
  };

  const std::vector<Step>& steps() const { return steps_; }
  std::size_t position() const { return position_; }
  const Query& current() const { return steps_[position_].query; }

  // Does nothing for the query that is current already.
  void Push(Query query);

  // False where there is no such step.
  bool Undo();
  bool Redo();
  void GoTo(std::size_t step);

  // From the first step, through the current one, to as far as Redo leads.
  std::vector<std::size_t> Line() const;
  std::vector<std::size_t> Children(std::size_t step) const;

  // What a step changed, in a few words: "like a.jpg", "granular +0.5".
  std::string Describe(std::size_t step) const;

  std::string ToJson() const;
  static History FromJson(std::string_view text);

 private:
  std::vector<Step> steps_{Step{}};
  std::size_t position_ = 0;
};

}  // namespace akin
