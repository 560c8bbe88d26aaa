#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "workspace/workspace.h"

namespace akin {

struct FilterOffer {
  std::string filter;     // The whole text, with its last test completed.
  std::string test;       // That last test alone.
  bool finished = false;  // Whether it can be applied as it is.
};

struct FilterOffers {
  std::string typed;
  std::vector<FilterOffer> offers;  // The likeliest first.
  // Whether the last test is mere words, which work as a filter only through one of the offers.
  bool mere_words = false;
};

// Ways to go on from the start of a filter: fields, comparisons and values. Mere words are looked
// for among the names of fields, the values of every field, and the paths.
FilterOffers CompleteFilter(Workspace& workspace, std::string_view typed, std::size_t most = 10);

// The test that passes the images with this value, or with none for an empty one.
std::string FieldIs(std::string_view field, std::string_view value);

// A filter with one more value chosen. It joins a choice of the same field's values as a further
// one, and narrows any other filter.
std::string AlsoFilter(std::string_view filter, std::string_view field, std::string_view value);

}  // namespace akin
