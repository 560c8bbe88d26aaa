// What the kernels share. Like every -inl.h file, it is compiled once for each instruction set.

#if defined(AKIN_VECTORS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef AKIN_VECTORS_INL_H
#undef AKIN_VECTORS_INL_H
#else
#define AKIN_VECTORS_INL_H
#endif

#include <hwy/aligned_allocator.h>
#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <algorithm>

// For a lambda in a kernel, which does not inherit the instruction set or the inlining.
#undef AKIN_INLINE
#if HWY_COMPILER_MSVC
#define AKIN_INLINE
#else
#define AKIN_INLINE HWY_ATTR __attribute__((always_inline))
#endif

HWY_BEFORE_NAMESPACE();
namespace akin::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::Vec<hn::ScalableTag<float>>;
using Ints = hn::Vec<hn::ScalableTag<std::int32_t>>;
constexpr hn::ScalableTag<float> kFloats;
constexpr hn::ScalableTag<std::int32_t> kInts;
constexpr hn::ScalableTag<std::int16_t> kShorts;
constexpr hn::ScalableTag<std::int8_t> kChars;
constexpr hn::ScalableTag<std::uint8_t> kBytes;
constexpr int kLanes = hn::MaxLanes(kFloats);

// A matrix product is taken a tile at a time: this many rows, by one panel of a few vectors' width.
constexpr int kTileRows = 6;

// Adding this to a float rounds it, and leaves the whole number in the lowest bits.
constexpr float kRounder = 0x1.8p23F;

constexpr int RoundUp(int count, int step) { return (count + step - 1) / step * step; }

// Calls `visit(0)` to `visit(Count - 1)` with no loop, so that arrays of vectors stay in registers.
template <int Count, typename Visit>
HWY_INLINE void Unroll(const Visit& visit) {
  if constexpr (Count > 0) {
    Unroll<Count - 1>(visit);
    visit(Count - 1);
  }
}

// Calls `visit(first_row, rows)` for each tile, with `rows` a constant of its type.
template <typename Visit>
HWY_INLINE void ForEachTile(int rows, const Visit& visit) {
  int row = 0;
  for (; row + kTileRows <= rows; row += kTileRows) {
    visit(row, std::integral_constant<int, kTileRows>());
  }
  for (; row + 2 <= rows; row += 2) visit(row, std::integral_constant<int, 2>());
  if (row < rows) visit(row, std::integral_constant<int, 1>());
}

// These touch only what is `left` of a row, which may be nothing.
HWY_INLINE Floats LoadUpTo(const float* from, int left) {
  return HWY_LIKELY(left >= kLanes) ? hn::LoadU(kFloats, from)
                                    : hn::LoadN(kFloats, from, std::max(left, 0));
}

HWY_INLINE void StoreUpTo(Floats values, float* to, int left) {
  if (HWY_LIKELY(left >= kLanes)) return hn::StoreU(values, kFloats, to);
  hn::StoreN(values, kFloats, to, std::max(left, 0));
}

HWY_INLINE Floats Cubic(Floats x, float c3, float c2, float c1, float c0) {
  Floats sum = hn::MulAdd(hn::Set(kFloats, c3), x, hn::Set(kFloats, c2));
  sum = hn::MulAdd(sum, x, hn::Set(kFloats, c1));
  return hn::MulAdd(sum, x, hn::Set(kFloats, c0));
}

}  // namespace akin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
