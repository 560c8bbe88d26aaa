#pragma once

#include "indexer/image/image.h"

namespace akin {

// How a stored picture is turned and mirrored to stand upright.
class Orientation {
 public:
  // EXIF's number, 1 to 8. Any other leaves the picture as stored.
  explicit Orientation(int exif);

  // From stored to upright, and back.
  Size Turn(Size size) const { return transposed_ ? Size{size.height, size.width} : size; }

  // Where a part of the upright picture lies in the stored one.
  Rect ToStored(const Rect& upright, Size stored) const;

  Image ToUpright(Image stored) const;

 private:
  // The stored axes are reversed first, then exchanged.
  bool reversed_x_;
  bool reversed_y_;
  bool transposed_;
};

}  // namespace akin
