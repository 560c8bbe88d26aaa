#pragma once

#include "indexer/image/decode.h"
#include "retrieval/store/library.h"

namespace akin {

// Makes `options` decode the specimen's page, and no more of it than the specimen covers. Throws
// FileError for a crop that lies outside it.
DecodeOptions Framing(const Specimen& specimen, DecodeOptions options);

}  // namespace akin
