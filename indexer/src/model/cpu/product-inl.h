// The exact product of quantised tokens and weights.

#if defined(AKIN_PRODUCT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef AKIN_PRODUCT_INL_H
#undef AKIN_PRODUCT_INL_H
#else
#define AKIN_PRODUCT_INL_H
#endif

#include <hwy/cache_control.h>

#include <cstring>

#include "model/cpu/quantise-inl.h"

HWY_BEFORE_NAMESPACE();
namespace akin::HWY_NAMESPACE {

using Ints = hn::Vec<hn::ScalableTag<std::int32_t>>;

// One run of the weights of a panel's outputs, in the order in which they are read.
struct alignas(HWY_ALIGNMENT) PackedRun {
  // The sums start from here, which cancels the tokens' offset. Narrow sums wrap on the way.
  std::int32_t start[kPanel];
  std::int32_t quads[kRun / 4][kPanel];  // Four weights each.
};

// Adds the products of each lane's four tokens and four weights: to two 16-bit sums, or to one.
HWY_INLINE Ints Accumulate(Ints tokens, Ints weights, Ints sums) {
  const auto left = hn::BitCast(hn::ScalableTag<std::uint8_t>(), tokens);
  const auto right = hn::BitCast(hn::ScalableTag<std::int8_t>(), weights);
  if constexpr (kNarrowSums) {
    const hn::ScalableTag<std::int16_t> shorts;
    const auto pairs = hn::SatWidenMulPairwiseAdd(shorts, left, right);
    return hn::BitCast(kInts, hn::Add(hn::BitCast(shorts, sums), pairs));
  } else {
    return hn::SumOfMulQuadAccumulate(kInts, left, right, sums);
  }
}

// Packs kPanel rows of `length` weights.
HWY_INLINE void PackPanel(const std::uint8_t* rows, int length, PackedRun* runs) {
  const Ints offsets = hn::BitCast(kInts, hn::Set(hn::ScalableTag<std::uint8_t>(), kTokenOffset));
  Ints excess[kTileVectors];
  std::ranges::fill(excess, hn::Zero(kInts));
  for (int first = 0; first < length; first += kRun) {
    PackedRun& run = runs[first / kRun];
    for (int output = 0; output < kPanel; ++output) {
      HWY_UNROLL(16)
      for (int quad = 0; quad < kRun / 4; ++quad) {
        std::memcpy(&run.quads[quad][output], rows + output * length + first + quad * 4, 4);
      }
    }
    for (int v = 0; v < kTileVectors; ++v) {
      if (kNarrowSums) excess[v] = hn::Zero(kInts);
      for (const auto& quad : run.quads) {
        excess[v] = Accumulate(offsets, hn::Load(kInts, quad + v * kLanes), excess[v]);
      }
      if constexpr (kNarrowSums) {
        const auto lanes = hn::BitCast(hn::ScalableTag<std::int16_t>(), excess[v]);
        hn::Store(hn::BitCast(kInts, hn::Neg(lanes)), kInts, run.start + v * kLanes);
      } else {
        hn::Store(hn::Neg(excess[v]), kInts, runs[0].start + v * kLanes);
      }
    }
  }
}

// Multiplies `Rows` tokens of `length` bytes by one panel.
template <int Rows>
HWY_INLINE void MultiplyTile(const std::uint8_t* HWY_RESTRICT tokens, int length,
                             const PackedRun* HWY_RESTRICT run,
                             Ints (&totals)[Rows][kTileVectors]) {
  Ints sums[Rows][kTileVectors];
  const auto each = [](const auto& visit) HWY_ATTR {
    HWY_UNROLL(32)
    for (int i = 0; i < Rows * kTileVectors; ++i) visit(i / kTileVectors, i % kTileVectors);
  };
  const auto start = [&](int r, int v)
                         HWY_ATTR { sums[r][v] = hn::Load(kInts, run->start + v * kLanes); };
  if (kNarrowSums) each([&](int r, int v) HWY_ATTR { totals[r][v] = hn::Zero(kInts); });
  if (!kNarrowSums) each(start);
  for (const std::uint8_t* end = tokens + length; tokens < end; ++run) {
    if (kNarrowSums) each(start);
    HWY_UNROLL(1)
    for (const auto& quad : run->quads) {
      each([&](int r, int v) HWY_ATTR {
        std::int32_t four = 0;
        std::memcpy(&four, tokens + r * length, 4);
        sums[r][v] =
            Accumulate(hn::Set(kInts, four), hn::Load(kInts, quad + v * kLanes), sums[r][v]);
      });
      tokens += 4;
    }
    if (kNarrowSums) {
      each([&](int r, int v) HWY_ATTR {
        const auto lanes = hn::BitCast(hn::ScalableTag<std::int16_t>(), sums[r][v]);
        totals[r][v] = hn::Add(totals[r][v], hn::SumsOf2(lanes));
      });
    }
  }
  if (!kNarrowSums) each([&](int r, int v) HWY_ATTR { totals[r][v] = sums[r][v]; });
}

}  // namespace akin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
