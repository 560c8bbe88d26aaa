#include "framing.h"

#include <format>

#include "retrieval/base/error.h"

namespace akin {

DecodeOptions Framing(const Specimen& specimen, DecodeOptions options) {
  options.page = specimen.page;
  if (!specimen.rect) return options;
  options.crop = Intersect(options.crop.value_or(*specimen.rect), *specimen.rect);
  if (!options.crop->empty()) return options;
  const auto [x, y, width, height] = *specimen.rect;
  throw FileError(specimen.name,
                  std::format("the region lies outside it; count from the corner of the whole "
                              "image, in which it is {},{},{},{}",
                              x, y, width, height));
}

}  // namespace akin
