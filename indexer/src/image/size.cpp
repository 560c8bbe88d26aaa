#include <algorithm>
#include <cmath>

#include "indexer/image/decode.h"

namespace akin {

Size FitWithin(Size size, int longest) {
  const double scale = std::min(1.0, 1.0 * longest / std::max(size.width, size.height));
  const auto side = [scale](int length) {
    return std::max(1, static_cast<int>(std::lround(length * scale)));
  };
  return {side(size.width), side(size.height)};
}

}  // namespace akin
