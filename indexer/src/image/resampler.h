#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "indexer/image/image.h"

namespace akin {

// Bicubic resizing with antialiasing, by the definition that Pillow uses and so models were trained
// on. It takes the source a row at a time, and its box may have fractional edges, as a crop has
// on a file's reduced levels.
class Resampler {
 public:
  // `box` is the part of an image of size `source` that becomes the result.
  Resampler(Size source, const Rect& box, Size result);

  // Rows of the source, each once, from the top.
  void AddRow(const std::uint8_t* rgb);

  // After the last row.
  Image Take() { return std::move(result_); }

 private:
  // The source pixels that make one pixel of the result, along one axis.
  struct Taps {
    int first = 0;
    std::vector<float> weights;
    int end() const { return first + static_cast<int>(weights.size()); }
  };
  static std::vector<Taps> MakeTaps(int length, double start, double extent, int count);
  void FinishRow(const std::vector<float>& sums);

  std::vector<Taps> across_;
  std::vector<Taps> down_;
  bool copies_;  // The result is the source itself.
  int source_row_ = 0;
  int result_row_ = 0;
  std::deque<std::vector<float>> open_rows_;  // Sums so far, from `result_row_` on; source-wide.
  Image result_;
};

}  // namespace akin
