#pragma once

#include <filesystem>

#include "indexer/image/decode.h"
#include "indexer/model/encoder.h"

namespace akin {

// The pixels that `encoder` is given for a page, or a crop of it: the same for indexing, for a
// query and for a person who asks to see them. Pass the library's margin in `options`; their
// `resize` is replaced.
inline Decoded ModelView(const Encoder& encoder, const std::filesystem::path& file,
                         DecodeOptions options = {}) {
  options.resize = [&encoder](Size size) { return encoder.InputSize(size); };
  return Decode(file, options);
}

}  // namespace akin
