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

// Without this GCC does all of a step's multiplications first, and spills the sums to make room.
HWY_INLINE Ints InOrder(Ints sums) {
#if HWY_COMPILER_GCC && HWY_TARGET <= HWY_SSE2
  auto raw = sums.raw;
  asm volatile("" : "+v"(raw));
  return Ints{raw};
#else
  return sums;
#endif
}

// Packs the first kPanel of `count` rows of `length` weights. The last row fills a short panel.
HWY_INLINE void PackPanel(const std::uint8_t* rows, int count, int length, PackedRun* runs) {
  const Ints offsets = hn::BitCast(kInts, hn::Set(hn::ScalableTag<std::uint8_t>(), kTokenOffset));
  Ints excess[kTileVectors];
  std::ranges::fill(excess, hn::Zero(kInts));
  for (int first = 0; first < length; first += kRun) {
    PackedRun& run = runs[first / kRun];
    for (int output = 0; output < kPanel; ++output) {
      HWY_UNROLL(16)
      for (int quad = 0; quad < kRun / 4; ++quad) {
        std::memcpy(&run.quads[quad][output], rows + std::min(output, count - 1) * length + first + quad * 4, 4);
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

// Multiplies `Rows` tokens of `length` bytes by one panel; `totals` is a row of kPanel for each.
template <int Rows>
HWY_NOINLINE void MultiplyTile(const std::uint8_t* HWY_RESTRICT tokens, std::ptrdiff_t length,
                               const PackedRun* HWY_RESTRICT run, std::int32_t* HWY_RESTRICT totals) {
  constexpr int kSums = Rows * kTileVectors;
  const hn::ScalableTag<std::int16_t> shorts;
  Ints sums[kSums];
  const auto start = [&](int i) AKIN_INLINE {
    sums[i] = hn::Load(kInts, run->start + i % kTileVectors * kLanes);
  };
  if constexpr (kNarrowSums) {
    Unroll<kSums>([&](int i) AKIN_INLINE { hn::Store(hn::Zero(kInts), kInts, totals + i * kLanes); });
  } else {
    Unroll<kSums>(start);
  }
  for (const std::uint8_t* end = tokens + length; tokens < end; ++run) {
    if constexpr (kNarrowSums) Unroll<kSums>(start);
    HWY_UNROLL(1)
    for (const auto& quad : run->quads) {
      Unroll<kSums>([&](int i) AKIN_INLINE {
        std::int32_t four = 0;
        std::memcpy(&four, tokens + i / kTileVectors * length, 4);
        const Ints weights = hn::Load(kInts, quad + i % kTileVectors * kLanes);
        sums[i] = InOrder(Accumulate(hn::Set(kInts, four), weights, sums[i]));
      });
      tokens += 4;
    }
    if constexpr (kNarrowSums) {
      Unroll<kSums>([&](int i) AKIN_INLINE {
        const Ints wide = hn::WidenMulPairwiseAdd(kInts, hn::BitCast(shorts, sums[i]), hn::Set(shorts, 1));
        hn::Store(hn::Add(wide, hn::Load(kInts, totals + i * kLanes)), kInts, totals + i * kLanes);
      });
    }
  }
  if constexpr (!kNarrowSums) {
    Unroll<kSums>([&](int i) AKIN_INLINE { hn::Store(sums[i], kInts, totals + i * kLanes); });
  }
}

}  // namespace akin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
