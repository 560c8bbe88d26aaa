#include "image/orientation.h"

#include <algorithm>

namespace akin {

Orientation::Orientation(int exif)
    : reversed_x_(exif == 2 || exif == 3 || exif == 7 || exif == 8),
      reversed_y_(exif == 3 || exif == 4 || exif == 6 || exif == 7),
      transposed_(exif >= 5 && exif <= 8) {}

Rect Orientation::ToStored(const Rect& upright, Size stored) const {
  Rect rect = transposed_ ? Rect{upright.y, upright.x, upright.height, upright.width} : upright;
  if (reversed_x_) rect.x = stored.width - rect.right();
  if (reversed_y_) rect.y = stored.height - rect.bottom();
  return rect;
}

Image Orientation::ToUpright(Image stored) const {
  if (!reversed_x_ && !reversed_y_ && !transposed_) return stored;
  Image upright{Turn(stored.size), std::vector<std::uint8_t>(stored.rgb.size())};
  const std::uint8_t* from = stored.rgb.data();
  for (int y = 0; y < stored.size.height; ++y) {
    for (int x = 0; x < stored.size.width; ++x, from += 3) {
      std::size_t column = reversed_x_ ? stored.size.width - 1 - x : x;
      std::size_t row = reversed_y_ ? stored.size.height - 1 - y : y;
      if (transposed_) std::swap(column, row);
      std::copy_n(from, 3, &upright.rgb[3 * (row * upright.size.width + column)]);
    }
  }
  return upright;
}

}  // namespace akin
