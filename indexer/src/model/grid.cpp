#include "model/grid.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace akin {

Size PatchGrid(Size image) {
  // Fewer patches cost quality, so each grid has 252 or 256. With only two counts, a GPU takes any
  // mixture of shapes in two passes.
  constexpr std::array<Size, 8> kWideGrids = {
      {{16, 16}, {18, 14}, {21, 12}, {28, 9}, {32, 8}, {36, 7}, {42, 6}, {64, 4}}};
  const auto elongation = [](Size size) {
    return std::abs(std::log(1.0 * size.width / size.height));
  };
  const Size grid = std::ranges::min(kWideGrids, {}, [&](Size candidate) {
    return std::abs(elongation(candidate) - elongation(image));
  });
  return image.width >= image.height ? grid : Size{grid.height, grid.width};
}

}  // namespace akin
