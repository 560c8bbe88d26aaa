#include "image/sample_range.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace akin {
namespace {

// Values that mark a gap in rasters which do not declare theirs.
constexpr float kCustomaryNoData = -9999;
constexpr float kHuge = 1e30F;

// From the least to the greatest sample, but for lone extremes such as hot pixels.
std::optional<SampleRange> Extent(const vips::VImage& colours, std::optional<double> no_data) {
  constexpr std::int64_t kKept = 200'000;
  constexpr std::size_t kOneIn = 10'000;
  const std::size_t row_length = std::size_t{1} * colours.width() * colours.bands();
  const std::int64_t step = static_cast<std::int64_t>(row_length) * colours.height() / kKept + 1;
  const float gap = no_data ? static_cast<float>(*no_data) : kCustomaryNoData;
  float least = std::numeric_limits<float>::max();
  float greatest = -least;
  std::vector<float> kept;
  std::int64_t until_kept = 1;
  ForEachRow(colours.cast(VIPS_FORMAT_FLOAT), [&](const void* row) {
    for (const float value : std::span(static_cast<const float*>(row), row_length)) {
      if (!(std::abs(value) < kHuge) || value == gap) continue;  // NaN fails the comparison.
      least = std::min(least, value);
      greatest = std::max(greatest, value);
      if (--until_kept > 0) continue;
      kept.push_back(value);
      until_kept = step;
    }
  });
  if (kept.empty()) return std::nullopt;
  const auto ranked = [&kept](std::size_t rank) {
    std::ranges::nth_element(kept, kept.begin() + static_cast<std::ptrdiff_t>(rank));
    return double{kept[rank]};
  };
  const double low = ranked(kept.size() / kOneIn);
  const double high = ranked(kept.size() - 1 - kept.size() / kOneIn);
  if (low == high) return SampleRange{least, greatest};
  return SampleRange{low - least > high - low ? low : least,
                     greatest - high > high - low ? high : greatest};
}

}  // namespace

SampleRange FindSampleRange(const vips::VImage& colours, std::optional<double> no_data) {
  const bool is_16_bit = colours.format() == VIPS_FORMAT_USHORT;
  const SampleRange nominal{0, is_16_bit ? 65535.0 : 1.0};
  const std::optional<SampleRange> used = Extent(colours, no_data);
  if (!used || used->black == used->white) return nominal;
  // A profile says what the values mean, unless they plainly are in other units.
  const bool fits = used->white > nominal.white / 16 && used->white < nominal.white * 16;
  if (colours.get_typeof(VIPS_META_ICC_NAME) != 0 && fits) return nominal;
  // A photograph spreads over its 16 bits. A camera of up to 14 fills a quarter of them.
  if (is_16_bit && used->white - used->black > nominal.white / 4) return nominal;
  return *used;
}

}  // namespace akin
