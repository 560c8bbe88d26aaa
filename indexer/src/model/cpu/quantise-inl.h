// Turns rows of floats, tokens and weights alike, into rows of 8-bit integers.

#if defined(AKIN_QUANTISE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef AKIN_QUANTISE_INL_H
#undef AKIN_QUANTISE_INL_H
#else
#define AKIN_QUANTISE_INL_H
#endif

#include <cmath>
#include <optional>
#include <span>
#include <vector>

#include "model/cpu/spread-inl.h"

HWY_BEFORE_NAMESPACE();
namespace akin::HWY_NAMESPACE {

// An x86 processor without VNNI sums its products of bytes in 16 bits; see product-inl.h. A group
// is summed in two such lanes, which take alternate pairs of its values. These limits, on the
// length as a vector of each pair and of each lane's 64 values, keep those sums exact.
constexpr bool kNarrowSums = (HWY_TARGET > HWY_AVX3_DL) && (HWY_TARGET <= HWY_SSE2);
constexpr float kLongestPair = 57.5;  // Under 58.21 once rounded.
constexpr float kLongestLane = 177;   // At most 181 once rounded.

// Widening a narrow sum multiplies it for nothing, so each lane of weights has a step of its own:
// a whole number of this many parts of the row's step.
constexpr int kStepParts = kNarrowSums ? 64 : 1;

// What rounding took from a token can be kept as a second row, in steps this much finer. Its values
// are at most 16, which is within the limits.
constexpr int kRemainderBits = 5;

enum class RowKind { kWeights, kTokens, kTokensAndRemainders };

struct QuantisedRows {
  hwy::AlignedFreeUniquePtr<std::int8_t[]> bytes;  // Any remainders follow all the rows.
  std::vector<float> steps;                        // What 1 is worth, in each row.
  std::vector<std::int16_t> parts;  // For weights with narrow sums: two for each group.
};

// Combines each value with the others that go to the same 16-bit lane from other pairs.
template <typename Combine>
HWY_INLINE Floats AcrossPairs(Floats values, const Combine& combine) {
  if constexpr (kLanes > 4) values = combine(values, Partners<4>(values));
  if constexpr (kLanes > 8) values = combine(values, Partners<8>(values));
  return values;
}

// The squares of the finest steps that a group's values can be rounded to, lane by lane.
HWY_INLINE Floats SquaredSteps(const Group& group) {
  Floats largest = hn::Zero(kFloats);
  Floats sum = hn::Zero(kFloats);
  Unroll<kGroupVectors>([&](int i) AKIN_INLINE {
    Floats squares = hn::Mul(group[i], group[i]);
    if (kNarrowSums) squares = hn::Add(squares, Partners<1>(squares));
    largest = hn::Max(largest, squares);
    sum = hn::Add(sum, squares);
  });
  const auto over = [](Floats squares, float limit) AKIN_INLINE {
    return hn::Mul(squares, hn::Set(kFloats, 1 / (limit * limit)));
  };
  if (!kNarrowSums) return over(largest, 127);
  sum = AcrossPairs(sum, [](Floats a, Floats b) AKIN_INLINE { return hn::Add(a, b); });
  return AcrossPairs(hn::Max(over(largest, kLongestPair), over(sum, kLongestLane)),
                     [](Floats a, Floats b) AKIN_INLINE { return hn::Max(a, b); });
}

// On x86 a group's bytes come out with their fours shuffled, in every row alike.
template <bool Remainders = false>
HWY_INLINE void RoundGroup(const float* HWY_RESTRICT values, Floats scale,
                           std::int8_t* HWY_RESTRICT bytes) {
  const Floats rounder = hn::Set(kFloats, kRounder);
  const auto round = [&](int vector) AKIN_INLINE {
    const Floats value = hn::Load(kFloats, values + vector * kLanes);
    Floats sum = hn::MulAdd(value, scale, rounder);
    if constexpr (Remainders) {
      const Floats remainder = hn::MulSub(value, scale, hn::Sub(sum, rounder));
      sum = hn::MulAdd(remainder, hn::Set(kFloats, 1 << kRemainderBits), rounder);
    }
    return hn::Sub(hn::BitCast(kInts, sum), hn::BitCast(kInts, rounder));
  };
  Unroll<kGroupVectors / 4>([&](int i) AKIN_INLINE {
    const auto low = hn::ReorderDemote2To(kShorts, round(4 * i), round(4 * i + 1));
    const auto high = hn::ReorderDemote2To(kShorts, round(4 * i + 2), round(4 * i + 3));
    hn::Store(hn::ReorderDemote2To(kChars, low, high), kChars, bytes + 4 * i * kLanes);
  });
}

// Spreads a row. Returns the finest step that suits all of it, and stores each group's squared
// steps.
HWY_INLINE float SpreadRow(const float* row, float mean, std::span<const float> gain,
                           float* HWY_RESTRICT spread, float* HWY_RESTRICT squared_steps) {
  Floats largest = hn::Set(kFloats, 1e-30F);
  for (std::size_t at = 0; at < gain.size(); at += kGroup, squared_steps += kLanes) {
    Group group;
    Spread(row + at, mean, &gain[at], group);
    Unroll<kGroupVectors>(
        [&](int v) AKIN_INLINE { hn::Store(group[v], kFloats, spread + at + v * kLanes); });
    const Floats squares = SquaredSteps(group);
    hn::Store(squares, kFloats, squared_steps);
    largest = hn::Max(largest, squares);
  }
  return std::sqrt(hn::ReduceMax(kFloats, largest));
}

// Appends how many parts each of a group's two lanes needs, and returns the scale that rounds to
// that.
HWY_INLINE Floats LaneScale(const float* squared_steps, float part,
                            std::vector<std::int16_t>& parts) {
  const Floats needed = hn::Div(hn::Sqrt(hn::Load(kFloats, squared_steps)), hn::Set(kFloats, part));
  const Floats whole =
      hn::Clamp(hn::Ceil(needed), hn::Set(kFloats, 1), hn::Set(kFloats, kStepParts));
  for (const int lane : {0, 2}) parts.push_back(hn::ExtractLane(hn::ConvertTo(kInts, whole), lane));
  return hn::Div(hn::Set(kFloats, 1 / part), whole);
}

// Quantises rows of `count` values, each times its `gain`, which zeros pad to whole groups. Where
// `norm_epsilon` is set, each row first gets a mean of 0 and a variance of 1.
inline QuantisedRows Quantise(RowKind kind, std::span<const float> values, int count,
                              std::span<const float> gain, std::optional<float> norm_epsilon) {
  const bool by_lane = kind == RowKind::kWeights && kNarrowSums;
  const bool remainders = kind == RowKind::kTokensAndRemainders;
  const int rows = static_cast<int>(values.size()) / count;
  const int length = static_cast<int>(gain.size());
  QuantisedRows result{hwy::AllocateAligned<std::int8_t>((remainders ? 2 : 1) * rows * length),
                       std::vector<float>(rows)};
  std::vector<float> padded(count == length ? 0 : rows * length);
  for (int row = 0; row < rows && count != length; ++row) {
    std::copy_n(&values[row * count], count, &padded[row * length]);
  }
  if (count != length) values = padded;

  // Each stage ends in slow steps, which the same stage of the next row hides.
  constexpr int kTogether = 4;
  const auto spread = hwy::AllocateAligned<float>(kTogether * length);
  const auto squared_steps = hwy::AllocateAligned<float>(kTogether * length / kGroupVectors);
  for (int first = 0; first < rows; first += kTogether) {
    const int together = std::min(kTogether, rows - first);
    float* const steps = &result.steps[first];
    Moments moments[kTogether];
    for (int i = 0; i < together && norm_epsilon; ++i) {
      moments[i] = MomentsOf(&values[(first + i) * length], count, length);
    }
    for (int i = 0; i < together; ++i) {
      steps[i] = SpreadRow(&values[(first + i) * length], moments[i].mean, gain,
                           &spread[i * length], &squared_steps[i * length / kGroupVectors]);
      if (by_lane) steps[i] /= kStepParts;
    }
    for (int i = 0; i < together; ++i) {
      for (int at = i * length; at < (i + 1) * length; at += kGroup) {
        const Floats scale =
            by_lane ? LaneScale(&squared_steps[at / kGroupVectors], steps[i], result.parts)
                    : hn::Set(kFloats, 1 / steps[i]);
        RoundGroup(&spread[at], scale, &result.bytes[first * length + at]);
        if (remainders)
          RoundGroup<true>(&spread[at], scale, &result.bytes[(rows + first) * length + at]);
      }
      if (norm_epsilon) steps[i] /= std::sqrt(moments[i].variance + *norm_epsilon);
    }
  }
  return result;
}

}  // namespace akin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
