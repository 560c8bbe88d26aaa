#pragma once

#include <memory>
#include <string_view>

#include "retrieval/store/fields.h"

namespace akin {

struct ColumnState {
  std::shared_ptr<const Column> column;
  Revision revision;  // It holds all that was committed up to this one.
};

// What ReadColumn gives. Where only edits have come since an `earlier` state of the same field,
// just the values that they touched are read; and if there are none, the column is the same object.
ColumnState FollowColumn(const Library& library, std::string_view field,
                         const ColumnState& earlier = {});

// Whether the first few of a field's values already show that it has more than `most` different
// ones. It costs the same in a library of any size.
bool PlainlyExceeds(const Library& library, std::string_view field, std::size_t most);

}  // namespace akin
