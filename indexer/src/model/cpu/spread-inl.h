// Readies rows of floats for rounding to 8 bits.

#if defined(AKIN_SPREAD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef AKIN_SPREAD_INL_H
#undef AKIN_SPREAD_INL_H
#else
#define AKIN_SPREAD_INL_H
#endif

#include "model/cpu/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace akin::HWY_NAMESPACE {

// A transformer has a few huge channels, which would take all of a row's 8 bits. So each group of
// this many values is first multiplied by a Hadamard matrix, which spreads them evenly. With that
// done to both tokens and weights, their product is only multiplied by kGroup.
constexpr int kGroup = 128;
constexpr int kGroupVectors = kGroup / kLanes;
using Group = Floats[kGroupVectors];

// The value of each lane's partner, `Stride` lanes away.
template <int Stride>
HWY_INLINE Floats Partners(Floats values) {
  if constexpr (Stride == 1) return hn::Reverse2(kFloats, values);
  if constexpr (Stride == 2) return hn::Shuffle1032(values);
#if HWY_MAX_BYTES > 16
  if constexpr (Stride == 4) return hn::SwapAdjacentBlocks(values);
  if constexpr (Stride == 8) return hn::ConcatLowerUpper(kFloats, values, values);
#endif
}

template <int Stride = 1>
HWY_INLINE Floats HadamardOfLanes(Floats values) {
  if constexpr (Stride == kLanes) {
    return values;
  } else {
    const auto second = hn::TestBit(hn::Iota(kInts, 0), hn::Set(kInts, Stride));
    const Floats signs = hn::IfThenElse(hn::RebindMask(kFloats, second), hn::Set(kFloats, -1.0F),
                                        hn::Set(kFloats, 1.0F));
    return HadamardOfLanes<2 * Stride>(hn::MulAdd(values, signs, Partners<Stride>(values)));
  }
}

// The Hadamard transform of `Count` vectors of (value - mean) * gain.
template <int Count = kGroupVectors>
HWY_INLINE void Spread(const float* values, float mean, const float* gain, Floats* result) {
  if constexpr (Count == 1) {
    const Floats centred = hn::Sub(hn::LoadU(kFloats, values), hn::Set(kFloats, mean));
    result[0] = HadamardOfLanes(hn::Mul(centred, hn::LoadU(kFloats, gain)));
  } else {
    constexpr int kHalf = Count / 2;
    Spread<kHalf>(values, mean, gain, result);
    Spread<kHalf>(values + kHalf * kLanes, mean, gain + kHalf * kLanes, result + kHalf);
    Unroll<kHalf>([&](int i) AKIN_INLINE {
      const Floats sum = hn::Add(result[i], result[i + kHalf]);
      result[i + kHalf] = hn::Sub(result[i], result[i + kHalf]);
      result[i] = sum;
    });
  }
}

struct Moments {
  float mean = 0;
  float variance = 0;
};

// Of the first `count` values of a row that zeros pad to `length`.
HWY_INLINE Moments MomentsOf(const float* row, int count, int length) {
  constexpr int kChains = 4;
  Floats sums[kChains];
  Floats squares[kChains];
  Unroll<kChains>([&](int i) AKIN_INLINE { sums[i] = squares[i] = hn::Zero(kFloats); });
  for (int at = 0; at < length; at += kChains * kLanes) {
    Unroll<kChains>([&](int i) AKIN_INLINE {
      const Floats values = hn::LoadU(kFloats, row + at + i * kLanes);
      sums[i] = hn::Add(sums[i], values);
      squares[i] = hn::MulAdd(values, values, squares[i]);
    });
  }
  const auto mean = [&](const Floats* parts) AKIN_INLINE {
    return hn::ReduceSum(kFloats,
                         hn::Add(hn::Add(parts[0], parts[1]), hn::Add(parts[2], parts[3]))) /
           count;
  };
  return {mean(sums), std::max(0.0F, mean(squares) - mean(sums) * mean(sums))};
}

}  // namespace akin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
