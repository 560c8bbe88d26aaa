#pragma once

#include <string>
#include <vector>

#include "retrieval/search/query.h"
#include "workspace/workspace.h"

namespace akin {

// Best first, without the query image and the marked ones. A query with nothing to rank by lists
// the images that pass its filter.
std::vector<Result> Search(Workspace& workspace, const Query& query);

// The same among some images only, as under a further filter.
std::vector<Result> SearchWithin(Workspace& workspace, const Query& query, const Selection& within);

// The `query.k` images whose mark would teach this search the most.
std::vector<Result> SuggestMarks(Workspace& workspace, const Query& query);

// Images that a search hides, against confirmation bias.
struct PathNotTaken {
  std::string title;  // "Pushed away by your marks", "Other folder nearby", "Less granular".
  Query query;        // Follows this path.
  std::vector<Result> results;
};

// Up to `each` images for each path, none of them among the query's own results.
std::vector<PathNotTaken> PathsNotTaken(Workspace& workspace, const Query& query, std::size_t each);

// A field that results follow more than chance would. For a label that is the aim; for a scanner
// or a date it is a fault, which Query::ignore takes out.
struct FollowedField {
  std::string field;
  std::string value;    // The commonest among the results.
  double share = 0;     // Of the results that have that value.
  double expected = 0;  // The same among all the images searched.
};

// The most surprising first.
std::vector<FollowedField> FollowedFields(Workspace& workspace, const Query& query,
                                          const std::vector<Result>& results);

}  // namespace akin
