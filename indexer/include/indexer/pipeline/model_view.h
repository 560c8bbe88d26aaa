#pragma once

#include "indexer/image/decode.h"
#include "indexer/model/encoder.h"

namespace akin {

// Makes `options` decode the pixels that `encoder` is given: the same for indexing, for a query and
// for a person who asks to see them. They must hold the library's margin.
inline DecodeOptions ForModel(const Encoder& encoder, DecodeOptions options = {}) {
  options.resize = [&encoder](Size size) { return encoder.InputSize(size); };
  return options;
}

}  // namespace akin
