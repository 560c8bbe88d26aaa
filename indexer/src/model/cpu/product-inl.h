// The exact product of quantised tokens and weights.
//
// With a dot-product instruction (VNNI, Arm) that is plain. Without one, multiplications are what
// the processor is short of, and two things save them:
//
// - Winograd's identity, t0 w0 + t1 w1 = (t0 + w1)(t1 + w0) - t0 t1 - w0 w1, whose last terms are
//   worked out once for each token and each output.
// - Sums stay in 16 bits for a whole group. They wrap on the way but end exact, since by Cauchy and
//   Schwarz a lane's true sum is at most 181 * 181 < 2^15.
//
// The instruction also saturates the sum of each two adjacent products, which cannot happen here:
// a pair of tokens plus a pair of weights is shorter than r = 116.42, and with one side offset by
// 116 that sum is below 116 * sqrt(2) * r + r * r < 2^15.

#if defined(AKIN_PRODUCT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef AKIN_PRODUCT_INL_H
#undef AKIN_PRODUCT_INL_H
#else
#define AKIN_PRODUCT_INL_H
#endif

#include <cstring>

#include "model/cpu/quantise-inl.h"

HWY_BEFORE_NAMESPACE();
namespace akin::HWY_NAMESPACE {

constexpr int kTileVectors = 4;
constexpr int kPanel = kTileVectors * kLanes;

// The instructions take one side unsigned. A step takes two fours of a token, offset by these.
constexpr std::int32_t kFirstOffsets = kNarrowSums ? 116 * 0x01010101 : 128 * 0x01010101U;
constexpr std::int32_t kSecondOffsets = kNarrowSums ? 0 : kFirstOffsets;

// One group of the weights of a panel's outputs, in the order in which they are read.
struct alignas(HWY_ALIGNMENT) PackedGroup {
  std::int32_t start[kPanel];  // Cancels what the sums would be for a token of zeros.
  std::int32_t fours[kGroup / 8][2][kPanel];
  std::int16_t parts[kPanel][2];
};

struct TokenRows {
  const std::int8_t* bytes;
  const std::int32_t* starts;  // For each group; cancels what the sums would be for zero weights.
  std::ptrdiff_t length;

  TokenRows From(std::ptrdiff_t row, int group = 0) const {
    const std::ptrdiff_t groups = row * (length / kGroup) + group;
    return {bytes + groups * kGroup, starts + groups, length};
  }
};

template <typename Lanes>
HWY_INLINE Ints AddAs(Lanes lanes, Ints a, Ints b) {
  return hn::BitCast(kInts, hn::Add(hn::BitCast(lanes, a), hn::BitCast(lanes, b)));
}

HWY_INLINE Ints AddDots(Ints sums, Ints tokens, Ints weights) {
  return hn::SumOfMulQuadAccumulate(kInts, hn::BitCast(kBytes, tokens),
                                    hn::BitCast(kChars, weights), sums);
}

// Adds the products of eight tokens and eight weights to each lane: two 16-bit sums, or one of 32.
HWY_INLINE Ints Step(Ints sums, Ints t0, Ints t1, Ints w0, Ints w1) {
  if constexpr (kNarrowSums) {
    const auto pairs =
        hn::SatWidenMulPairwiseAdd(kShorts, hn::BitCast(kBytes, AddAs(kChars, t0, w1)),
                                   hn::BitCast(kChars, AddAs(kChars, t1, w0)));
    return AddAs(kShorts, sums, hn::BitCast(kInts, pairs));
  } else {
    return AddDots(AddDots(sums, t0, w0), t1, w1);
  }
}

HWY_INLINE Ints Negated(Ints sums) {
  return kNarrowSums ? hn::BitCast(kInts, hn::Neg(hn::BitCast(kShorts, sums))) : hn::Neg(sums);
}

// Packs the panel that begins at row `first`. The last row fills a short panel.
HWY_INLINE void PackPanel(const QuantisedRows& weights, int first, int length,
                          PackedGroup* packed) {
  const int groups = length / kGroup;
  for (int g = 0; g < groups; ++g) {
    PackedGroup& group = packed[g];
    for (int output = 0; output < kPanel; ++output) {
      const int source = std::min<int>(first + output, weights.steps.size() - 1) * groups + g;
      Unroll<kGroup / 4>([&, bytes = &weights.bytes[source * kGroup]](int i) AKIN_INLINE {
        std::memcpy(&group.fours[i / 2][i % 2][output], bytes + 4 * i, 4);
      });
      if (kNarrowSums) std::copy_n(&weights.parts[2 * source], 2, group.parts[output]);
    }
    for (int at = 0; at < kPanel; at += kLanes) {
      Ints sums = hn::Zero(kInts);
      for (const auto& step : group.fours) {
        sums = Step(sums, hn::Set(kInts, kFirstOffsets), hn::Set(kInts, kSecondOffsets),
                    hn::Load(kInts, step[0] + at), hn::Load(kInts, step[1] + at));
      }
      hn::Store(Negated(sums), kInts, group.start + at);
    }
  }
}

// Adds the offsets to so many groups of tokens, and returns their starts.
HWY_INLINE std::vector<std::int32_t> OffsetTokens(std::int8_t* bytes, int groups) {
  const Ints zero = hn::Zero(kInts);
  const Ints offsets = hn::OddEven(hn::Set(kInts, kSecondOffsets), hn::Set(kInts, kFirstOffsets));
  std::vector<std::int32_t> starts(groups);
  for (std::int32_t& start : starts) {
    Ints sums = zero;
    Unroll<kGroup / 4 / kLanes>([&](int /*vector*/) AKIN_INLINE {
      const Ints fours = AddAs(kChars, hn::BitCast(kInts, hn::Load(kChars, bytes)), offsets);
      hn::Store(hn::BitCast(kChars, fours), kChars, bytes);
      bytes += 4 * kLanes;
      if (kNarrowSums) sums = Step(sums, fours, hn::OddEven(zero, hn::DupOdd(fours)), zero, zero);
    });
    if (!kNarrowSums) continue;
    // Only the even lanes hold sums.
    const auto add = [](Floats a, Floats b) AKIN_INLINE {
      return hn::BitCast(kFloats, AddAs(kShorts, hn::BitCast(kInts, a), hn::BitCast(kInts, b)));
    };
    const Floats lanes = hn::BitCast(kFloats, Negated(sums));
    start = hn::GetLane(hn::BitCast(kInts, AcrossPairs(add(lanes, Partners<2>(lanes)), add)));
  }
  return starts;
}

// Without this GCC loads and multiplies ahead, and spills the sums to make room.
HWY_INLINE Ints InOrder(Ints sums) {
#if HWY_COMPILER_GCC && HWY_TARGET <= HWY_SSE2
  auto raw = sums.raw;
  asm volatile("" : "+v"(raw) : : "memory");
  return Ints{raw};
#else
  return sums;
#endif
}

HWY_INLINE Ints BroadcastFour(const std::int8_t* bytes) {
  std::int32_t four = 0;
  std::memcpy(&four, bytes, sizeof four);
  return hn::Set(kInts, four);
}

// Adds one group's products to `totals`, with all the sums in registers.
template <int Rows>
HWY_INLINE void MultiplyGroup(TokenRows tokens, const PackedGroup& group, std::int32_t* totals) {
  constexpr int kSums = Rows * kTileVectors;
  Ints sums[kSums];
  Unroll<kSums>([&](int i) AKIN_INLINE {
    const Ints start = hn::Load(kInts, group.start + i % kTileVectors * kLanes);
    sums[i] = kNarrowSums
                  ? AddAs(kShorts, start, hn::Set(kInts, *tokens.From(i / kTileVectors).starts))
                  : hn::Add(start, hn::Load(kInts, totals + i * kLanes));
  });
  HWY_UNROLL(1)
  for (const auto& step : group.fours) {
    const auto weights = [&](int half, int v)
                             AKIN_INLINE { return hn::Load(kInts, step[half] + v * kLanes); };
    if constexpr (kNarrowSums) {
      Unroll<Rows>([&](int row) AKIN_INLINE {
        const Ints t0 = BroadcastFour(tokens.bytes + row * tokens.length);
        const Ints t1 = BroadcastFour(tokens.bytes + row * tokens.length + 4);
        Unroll<kTileVectors>([&](int v) AKIN_INLINE {
          Ints& sum = sums[row * kTileVectors + v];
          sum = InOrder(Step(sum, t0, t1, weights(0, v), weights(1, v)));
        });
      });
    } else {
      // Half a step at a time, for want of registers.
      HWY_UNROLL(1)
      for (int half = 0; half < 2; ++half) {
        Unroll<kSums>([&](int i) AKIN_INLINE {
          sums[i] = AddDots(
              sums[i], BroadcastFour(tokens.bytes + i / kTileVectors * tokens.length + 4 * half),
              weights(half, i % kTileVectors));
        });
      }
    }
    tokens.bytes += 8;
  }
  Unroll<kSums>([&](int i) AKIN_INLINE {
    if constexpr (kNarrowSums) {
      const auto parts = hn::Load(kShorts, group.parts[i % kTileVectors * kLanes]);
      sums[i] = hn::Add(hn::WidenMulPairwiseAdd(kInts, hn::BitCast(kShorts, sums[i]), parts),
                        hn::Load(kInts, totals + i * kLanes));
    }
    hn::Store(sums[i], kInts, totals + i * kLanes);
  });
}

// Adds the product of `Rows` tokens and one panel to `totals`, which has a row of kPanel for each.
template <int Rows>
HWY_NOINLINE void MultiplyTile(TokenRows tokens, const PackedGroup* panel, std::int32_t* totals) {
  // AVX2 has only 16 registers.
  constexpr int kAtOnce = HWY_TARGET == HWY_AVX2 && Rows == kTileRows ? Rows / 2 : Rows;
  for (int group = 0; group < tokens.length / kGroup; ++group) {
    HWY_UNROLL(1)
    for (int row = 0; row < Rows; row += kAtOnce) {
      MultiplyGroup<kAtOnce>(tokens.From(row, group), panel[group], totals + row * kPanel);
    }
  }
}

}  // namespace akin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
