// Turns rows of floats, tokens and weights alike, into rows of 8-bit integers with a scale each.

#if defined(AKIN_QUANTISE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef AKIN_QUANTISE_INL_H
#undef AKIN_QUANTISE_INL_H
#else
#define AKIN_QUANTISE_INL_H
#endif

#include <cmath>

#include "model/cpu/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace akin::HWY_NAMESPACE {

// A transformer has a few huge channels, which would take all of a row's 8 bits. So each group of
// this many values is first multiplied by a Hadamard matrix, which spreads them evenly. With that
// done to both tokens and weights, their product is only multiplied by kGroup.
constexpr int kGroup = 128;

// An x86 processor without VNNI multiplies pairs of bytes into 16 bits, and widening each result
// would halve its speed. So a run of this many values is summed in two 16-bit lanes, which take
// alternate pairs. By Cauchy and Schwarz no lane overflows if the values that it takes from the
// token, and those from the weights, are each at most 181 long as a vector: 181 * 181 < 2^15.
constexpr bool kNarrowSums = HWY_ARCH_X86 && HWY_TARGET > HWY_AVX3_DL;
constexpr int kRun = 64;
constexpr float kLongestRun = 178;  // Rounding 32 values lengthens them by less than 3.

// Tokens are stored with this added, since the instructions take one side unsigned.
constexpr int kTokenOffset = 128;

enum class Operand { kToken, kWeights };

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

// The Hadamard transform of `Count` vectors, which `load` gives by their first value's position.
template <int Count, typename Load>
HWY_INLINE void Hadamard(const Load& load, int position, Floats* result) {
  if constexpr (Count == 1) {
    result[0] = HadamardOfLanes(load(position));
  } else {
    constexpr int kHalf = Count / 2;
    Hadamard<kHalf>(load, position, result);
    Hadamard<kHalf>(load, position + kHalf * kLanes, result + kHalf);
    Unroll<kHalf>([&](int i) AKIN_INLINE {
      const Floats sum = hn::Add(result[i], result[i + kHalf]);
      result[i + kHalf] = hn::Sub(result[i], result[i + kHalf]);
      result[i] = sum;
    });
  }
}

// From the squares of a run, summed vector by vector: the squared lengths of its two lanes' shares.
HWY_INLINE Floats SquaredLengths(Floats squares) {
  squares = hn::Add(squares, Partners<1>(squares));
  if constexpr (kLanes > 4) squares = hn::Add(squares, Partners<4>(squares));
  if constexpr (kLanes > 8) squares = hn::Add(squares, Partners<8>(squares));
  return squares;
}

// Writes to `spread` the transform of the `length` values that `load` gives, a multiple of kGroup.
// Returns the worth of the finest step that they can be rounded to.
template <Operand Kind, typename Load>
HWY_INLINE float Spread(const Load& load, int length, float* HWY_RESTRICT spread) {
  Floats largest = hn::Set(kFloats, 1e-20F);
  Floats longest = hn::Zero(kFloats);
  for (int first = 0; first < length; first += kGroup) {
    Floats group[kGroup / kLanes];
    Hadamard<kGroup / kLanes>(load, first, group);
    Unroll<kGroup / kRun>([&](int run) AKIN_INLINE {
      Floats squares = hn::Zero(kFloats);
      Unroll<kRun / kLanes>([&](int vector) AKIN_INLINE {
        const int at = run * kRun + vector * kLanes;
        const Floats values = group[at / kLanes];
        hn::Store(values, kFloats, spread + first + at);
        squares = hn::MulAdd(values, values, squares);
        Floats size = hn::Abs(values);
        // A pair's own sum saturates rather than wraps, so 255 * (|w0| + |w1|) has to fit too.
        if (kNarrowSums && Kind == Operand::kWeights) size = hn::Add(size, Partners<1>(size));
        largest = hn::Max(largest, size);
      });
      if (kNarrowSums) longest = hn::Max(longest, SquaredLengths(squares));
    });
  }
  return hn::ReduceMax(kFloats, hn::Max(hn::Mul(largest, hn::Set(kFloats, 1.0F / 127)),
                                        hn::Mul(hn::Sqrt(longest), hn::Set(kFloats, 1 / kLongestRun))));
}

// On x86 the bytes come out with their fours shuffled within a run, in every row alike.
template <Operand Kind>
HWY_INLINE void Round(const float* HWY_RESTRICT spread, int length, float step,
                      std::uint8_t* HWY_RESTRICT bytes) {
  const hn::ScalableTag<std::int16_t> shorts;
  const hn::ScalableTag<std::int8_t> chars;
  const Floats steps = hn::Set(kFloats, 1 / step);
  const auto offset = hn::Set(chars, static_cast<std::int8_t>(Kind == Operand::kToken ? kTokenOffset : 0));
  for (int at = 0; at < length; at += 4 * kLanes) {
    const auto round = [&](int vector) AKIN_INLINE {
      const Floats rounder = hn::Set(kFloats, kRounder);
      const Floats sum = hn::MulAdd(hn::Load(kFloats, spread + at + vector * kLanes), steps, rounder);
      return hn::Sub(hn::BitCast(kInts, sum), hn::BitCast(kInts, rounder));
    };
    const auto packed = hn::ReorderDemote2To(chars, hn::ReorderDemote2To(shorts, round(0), round(1)),
                                             hn::ReorderDemote2To(shorts, round(2), round(3)));
    hn::StoreU(hn::Add(packed, offset), chars, reinterpret_cast<std::int8_t*>(bytes + at));
  }
}

}  // namespace akin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
