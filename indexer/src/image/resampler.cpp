#include "image/resampler.h"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <numeric>

#include "indexer/image/decode.h"

namespace akin {
namespace {

// Keys's kernel with a = -0.5.
double Cubic(double x) {
  x = std::abs(x);
  if (x < 1) return (1.5 * x - 2.5) * x * x + 1;
  return x < 2 ? ((-0.5 * x + 2.5) * x - 4) * x + 2 : 0;
}

void AddScaled(const std::uint8_t* __restrict row, float weight, float* __restrict sums,
               std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) sums[i] += weight * static_cast<float>(row[i]);
}

}  // namespace

Resampler::Resampler(Size source, const Rect& box, Size result)
    : copies_(source == result && box == Bounds(source)), result_{result, {}} {
  result_.rgb.reserve(std::size_t{3} * result.width * result.height);
  if (copies_) return;
  across_ = MakeTaps(source.width, box.x, box.width, result.width);
  down_ = MakeTaps(source.height, box.y, box.height, result.height);
}

std::vector<Resampler::Taps> Resampler::MakeTaps(int length, double start, double extent,
                                                 int count) {
  const double step = extent / count;
  const double spread = std::max(step, 1.0);
  std::vector<Taps> all(count);
  for (int i = 0; i < count; ++i) {
    const double centre = std::clamp(start + (i + 0.5) * step, 0.0, 1.0 * length);
    Taps& taps = all[i];
    taps.first = std::max(0, static_cast<int>(std::lround(centre - 2 * spread)));
    taps.weights.resize(std::min<long>(length, std::lround(centre + 2 * spread)) - taps.first);
    int position = taps.first;
    for (float& weight : taps.weights) weight = Cubic((position++ + 0.5 - centre) / spread);
    const float total = std::reduce(taps.weights.begin(), taps.weights.end());
    for (float& weight : taps.weights) weight /= total;
  }
  return all;
}

// Down first: that pass, over all the source's pixels, runs along whole rows and so vectorises.
void Resampler::AddRow(const std::uint8_t* rgb) {
  if (copies_) {
    result_.rgb.insert(result_.rgb.end(), rgb, rgb + 3 * result_.size.width);
    return;
  }
  const int y = source_row_++;
  const std::size_t length = std::size_t{3} * across_.back().end();
  for (std::size_t row = result_row_; row < down_.size() && down_[row].first <= y; ++row) {
    // One spare value, since FinishRow loads four at a time.
    if (row - result_row_ == open_rows_.size()) open_rows_.emplace_back(length + 1);
    AddScaled(rgb, down_[row].weights[y - down_[row].first], open_rows_[row - result_row_].data(),
              length);
  }
  while (!open_rows_.empty() && down_[result_row_].end() == y + 1) {
    FinishRow(open_rows_.front());
    open_rows_.pop_front();
    ++result_row_;
  }
}

void Resampler::FinishRow(const std::vector<float>& sums) {
  result_.rgb.resize(result_.rgb.size() + 3 * across_.size());
  std::uint8_t* to = result_.rgb.data() + result_.rgb.size() - 3 * across_.size();
  for (const Taps& taps : across_) {
    const float* from = sums.data() + 3 * taps.first;
    Eigen::Array4f pixel = Eigen::Array4f::Constant(0.5F);
    for (const float weight : taps.weights) {
      pixel += weight * Eigen::Array4f::Map(from);
      from += 3;
    }
    const Eigen::Array4i levels = pixel.max(0.0F).min(255.0F).cast<int>();
    for (int band = 0; band < 3; ++band) *to++ = static_cast<std::uint8_t>(levels[band]);
  }
}

Image Resize(const Image& image, Size size) {
  Resampler resampler(image.size, Bounds(image.size), size);
  const std::size_t stride = std::size_t{3} * image.size.width;
  for (int y = 0; y < image.size.height; ++y) resampler.AddRow(&image.rgb[y * stride]);
  return resampler.Take();
}

}  // namespace akin
