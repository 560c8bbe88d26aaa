#pragma once

#include "retrieval/store/library.h"

namespace akin {

// Whether a specimen's file is at hand, and holds something other than what was indexed.
bool WasEdited(const Library& library, const Specimen& specimen);

}  // namespace akin
