#pragma once

#include <string>
#include <vector>

#include "workspace/workspace.h"

namespace akin {

struct BrowseOptions {
  std::string where;
  std::string sort_field;    // Numbers sort as numbers; images without a value come last.
  std::string sort_concept;  // Least of it first. With neither: in the order of indexing.
  bool descending = false;
};

// Every image that passes the filter.
std::vector<SpecimenId> Browse(Workspace& workspace, const BrowseOptions& options = {});

struct ValueCount {
  std::string value;  // Empty for the images that have none.
  std::size_t count = 0;
};

// Among the images that pass `where`; the commonest first.
std::vector<ValueCount> CountValues(Workspace& workspace, const std::string& field,
                                    const std::string& where = "");

}  // namespace akin
