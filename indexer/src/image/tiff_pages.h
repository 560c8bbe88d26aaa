#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "image/input.h"
#include "retrieval/base/geometry.h"

namespace akin {

struct TiffDirectory {
  int index = 0;
  std::optional<int> sub_index;  // Among the sub-directories of directory `index`.
  std::uint64_t offset = 0;
  Size size;
  int bands = 0;
  int bits = 0;
  int orientation = 1;
  int photometric = 0;
  int compression = 0;
  bool subsampled = false;  // Its colour has fewer samples than its brightness.
  bool tiled = false;
  bool planar = false;
  bool reduced = false;  // Marked as a smaller copy of another.
  bool mask = false;
  bool truncated = false;
  std::optional<int> alpha_band;
  std::optional<double> no_data;
};

// One picture, then its smaller copies.
using TiffPage = std::vector<TiffDirectory>;

// Sorts a file's directories into pages. Masks, previews and a slide's label and macro images are
// in none. Never empty.
std::vector<TiffPage> ReadTiffPages(const ImageInput& input);

}  // namespace akin
