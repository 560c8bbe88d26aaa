#pragma once

#include "retrieval/store/library_writer.h"

namespace akin {

// What a specimen's file was when it was last indexed.
FileStamp ReadStamp(const Library& library, SpecimenId specimen);

}  // namespace akin
