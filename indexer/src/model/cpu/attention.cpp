#include "model/cpu/attention.h"

#include <cmath>
#include <limits>
#include <numbers>

#include "model/cpu/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/cpu/attention.cpp"
#include <hwy/foreach_target.h>

#include "model/cpu/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace akin::HWY_NAMESPACE {
namespace {

// As many sums as the registers hold.
constexpr int kTileVectors = HWY_TARGET == HWY_AVX2 ? 2 : 4;
constexpr int kPanel = kTileVectors * kLanes;

// 2^x for x up to 0, good to one part in 10,000. It stops at 2^-60: products with anything smaller
// could be subnormal, which is slow.
HWY_INLINE Floats Exp2(Floats x) {
  x = hn::Max(x, hn::Set(kFloats, -60.0F));
  const Floats rounder = hn::Set(kFloats, kRounder);
  const Floats rounded = hn::Add(x, rounder);
  const Floats power = Cubic(hn::Sub(x, hn::Sub(rounded, rounder)), 0.05511272F, 0.24249235F,
                             0.69326027F, 0.99993675F);
  return hn::BitCast(
      kFloats, hn::Add(hn::BitCast(kInts, power), hn::ShiftLeft<23>(hn::BitCast(kInts, rounded))));
}

// Multiplies `Rows` rows, `stride` apart, by a panel `depth` deep; calls `use(row, column, sums)`.
template <int Rows, typename Use>
HWY_INLINE void MultiplyTile(const float* rows, int stride, const float* panel, int depth,
                             const Use& use) {
  constexpr int kSums = Rows * kTileVectors;
  Floats sums[kSums];
  Unroll<kSums>([&](int i) AKIN_INLINE { sums[i] = hn::Zero(kFloats); });
  for (const float* end = rows + depth; rows < end; ++rows, panel += kPanel) {
    Unroll<kSums>([&](int i) AKIN_INLINE {
      sums[i] = hn::MulAdd(hn::Set(kFloats, rows[i / kTileVectors * stride]),
                           hn::Load(kFloats, panel + i % kTileVectors * kLanes), sums[i]);
    });
  }
  Unroll<kSums>([&](int i)
                    AKIN_INLINE { use(i / kTileVectors, i % kTileVectors * kLanes, sums[i]); });
}

// One head at a time, and a tile of queries at a time, so that the scores never leave the cache.
class Head {
 public:
  Head(int tokens, int width, int size)
      : tokens_(tokens),
        width_(width),
        size_(size),
        padded_(RoundUp(tokens, kPanel)),
        keys_(hwy::AllocateAligned<float>(padded_ * size)),
        values_(hwy::AllocateAligned<float>(tokens * RoundUp(size, kPanel))),
        scores_(hwy::AllocateAligned<float>(kTileRows * padded_)) {}

  void Attend(const float* qkv, float* output) {
    Pack(qkv + width_, qkv + 2 * width_);
    ForEachTile(tokens_, [&](int row, auto count) HWY_ATTR {
      AttendTile<count()>(qkv + row * 3 * width_, output + row * width_);
    });
  }

 private:
  void Pack(const float* keys, const float* values) {
    const float scale = std::numbers::log2e_v<float> / std::sqrt(static_cast<float>(size_));
    for (int token = 0; token < padded_; ++token) {
      const float* key = keys + std::min(token, tokens_ - 1) * 3 * width_;
      float* column = &keys_[token / kPanel * kPanel * size_ + token % kPanel];
      for (int i = 0; i < size_; ++i) column[i * kPanel] = key[i] * scale;
    }
    for (int token = 0; token < tokens_; ++token) {
      for (int i = 0; i < RoundUp(size_, kPanel); i += kLanes) {
        hn::Store(LoadUpTo(values + token * 3 * width_ + i, size_ - i), kFloats,
                  &values_[(i / kPanel * tokens_ + token) * kPanel + i % kPanel]);
      }
    }
  }

  // Turns a row of scores into weights, and returns their sum.
  HWY_INLINE float Weigh(float* scores, float highest) const {
    std::fill(scores + tokens_, scores + padded_, std::numeric_limits<float>::lowest());
    Floats sum = hn::Zero(kFloats);
    for (int at = 0; at < tokens_; at += kLanes) {
      const Floats weights =
          Exp2(hn::Sub(hn::Load(kFloats, scores + at), hn::Set(kFloats, highest)));
      hn::Store(weights, kFloats, scores + at);
      sum = hn::Add(sum, weights);
    }
    return hn::ReduceSum(kFloats, sum);
  }

  template <int Rows>
  HWY_NOINLINE void AttendTile(const float* queries, float* output) {
    Floats highest[Rows];
    std::ranges::fill(highest, hn::Set(kFloats, std::numeric_limits<float>::lowest()));
    float* const scores = scores_.get();
    const int padded = padded_;
    for (int first = 0; first < padded; first += kPanel) {
      MultiplyTile<Rows>(queries, 3 * width_, &keys_[first * size_], size_,
                         [&](int row, int column, Floats sums) AKIN_INLINE {
                           hn::Store(sums, kFloats, scores + row * padded + first + column);
                           highest[row] = hn::Max(highest[row], sums);
                         });
    }
    float shares[Rows];
    for (int row = 0; row < Rows; ++row) {
      shares[row] = 1 / Weigh(scores + row * padded, hn::ReduceMax(kFloats, highest[row]));
    }
    for (int first = 0; first < size_; first += kPanel) {
      MultiplyTile<Rows>(scores, padded, &values_[first * tokens_], tokens_,
                         [&](int row, int column, Floats sums) AKIN_INLINE {
                           StoreUpTo(hn::Mul(sums, hn::Set(kFloats, shares[row])),
                                     output + row * width_ + first + column,
                                     size_ - first - column);
                         });
    }
  }

  int tokens_;
  int width_;
  int size_;
  int padded_;  // The tokens, in whole panels. The last key is repeated to fill them.
  hwy::AlignedFreeUniquePtr<float[]> keys_;
  hwy::AlignedFreeUniquePtr<float[]> values_;
  hwy::AlignedFreeUniquePtr<float[]> scores_;
};

}  // namespace

void AttendWithAllHeads(std::span<const float> qkv, int width, int heads, std::span<float> output) {
  const int size = width / heads;
  Head head(static_cast<int>(output.size()) / width, width, size);
  for (int first = 0; first < width; first += size) head.Attend(&qkv[first], &output[first]);
}

}  // namespace akin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace akin {

HWY_EXPORT(AttendWithAllHeads);

void SelfAttention(std::span<const float> qkv, int width, int heads, std::span<float> output) {
  HWY_DYNAMIC_DISPATCH(AttendWithAllHeads)(qkv, width, heads, output);
}

}  // namespace akin
#endif
