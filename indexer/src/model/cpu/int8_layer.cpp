#include "model/cpu/int8_layer.h"

#include <vector>

#include "model/cpu/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/cpu/int8_layer.cpp"
#include <hwy/foreach_target.h>

#include "model/cpu/product-inl.h"

HWY_BEFORE_NAMESPACE();
namespace akin::HWY_NAMESPACE {
namespace {

// As many bytes of weights as stay in the second-level cache while all the tokens pass.
constexpr int kBlockBytes = 96 << 10;

// max(x, 0) - t * Phi(-t) with t = |x|, where a cubic fits Phi's eighth root. Good to 0.0002.
HWY_INLINE Floats Gelu(Floats x) {
  const Floats t = hn::Min(hn::Abs(x), hn::Set(kFloats, 4.25F));
  Floats tail = Cubic(t, 0.005423393F, -0.04085481F, -0.0863224F, 0.9161121F);
  tail = hn::Mul(tail, tail);
  tail = hn::Mul(tail, tail);
  return hn::NegMulAdd(hn::Mul(t, tail), tail, hn::Max(x, hn::Zero(kFloats)));
}

HWY_INLINE float Dot(const float* a, const float* b, int length) {
  Floats sum = hn::Zero(kFloats);
  for (int at = 0; at < length; at += kLanes) {
    sum = hn::MulAdd(LoadUpTo(a + at, length - at), LoadUpTo(b + at, length - at), sum);
  }
  return hn::ReduceSum(kFloats, sum);
}

class PackedLayer final : public Int8Layer {
 public:
  explicit PackedLayer(const Int8LayerSource& source)
      : outputs_(static_cast<int>(source.bias.size())),
        inputs_(static_cast<int>(source.weight.size()) / outputs_),
        length_(RoundUp(inputs_, kGroup)),
        panels_(RoundUp(outputs_, kPanel) / kPanel),
        norm_epsilon_(source.norm_epsilon),
        gelu_(source.gelu),
        runs_(hwy::AllocateAligned<PackedRun>(panels_ * (length_ / kRun))),
        steps_(panels_ * kPanel),
        bias_(panels_ * kPanel) {
    // Tokens and weights share the norm's gain equally, which loses the least to rounding. Its
    // bias joins the layer's.
    std::vector<float> weight_gain(length_, 1);
    if (!source.norm_gain.empty()) token_gain_.resize(length_);
    for (std::size_t i = 0; i < source.norm_gain.size(); ++i) {
      token_gain_[i] = std::sqrt(std::abs(source.norm_gain[i]));
      weight_gain[i] = std::copysign(token_gain_[i], source.norm_gain[i]);
    }
    const auto scratch = hwy::AllocateAligned<float>(length_);
    std::vector<std::uint8_t> rows(kPanel * length_);
    for (int output = 0; output < outputs_; ++output) {
      const float* row = &source.weight[output * inputs_];
      const auto load = [&](int at) HWY_ATTR {
        return hn::Mul(LoadUpTo(row + at, inputs_ - at), hn::LoadU(kFloats, &weight_gain[at]));
      };
      steps_[output] = QuantiseRow<Operand::kWeights>(load, length_, scratch.get(),
                                                      &rows[output % kPanel * length_]) /
                       kGroup;
      bias_[output] =
          source.bias[output] + Dot(row, source.norm_bias.data(), source.norm_bias.size());
      if ((output + 1) % kPanel == 0 || output + 1 == outputs_) {
        PackPanel(rows.data(), length_, Panel(output / kPanel));
      }
    }
  }

  void Apply(std::span<const float> input, std::span<const float> residual,
             std::span<float> output) const override {
    const int rows = static_cast<int>(input.size()) / inputs_;
    const auto tokens = hwy::AllocateAligned<std::uint8_t>(rows * length_);
    const auto scratch = hwy::AllocateAligned<float>(length_);
    std::vector<float> steps(rows);
    for (int row = 0; row < rows; ++row) {
      steps[row] = QuantiseToken(&input[row * inputs_], scratch.get(), &tokens[row * length_]);
    }
    const int block = std::max(1, kBlockBytes / (kPanel * length_));
    for (int first = 0; first < panels_; first += block) {
      const int last = std::min(first + block, panels_);
      // A model's weights outgrow the caches, so the next block is fetched while this one is used.
      const char* next = reinterpret_cast<const char*>(Panel(last));
      const char* const next_end =
          reinterpret_cast<const char*>(Panel(std::min(last + block, panels_)));
      const int fetch = length_ * kPanel * kTileRows / rows * 5 / 4;
      ForEachTile(rows, [&](int row, auto count) HWY_ATTR {
        for (int panel = first; panel < last; ++panel) {
          for (const char* end = std::min(next + fetch, next_end); next < end; next += 64)
            hwy::Prefetch(next);
          const int at = row * outputs_ + panel * kPanel;
          Tile<count()>(&tokens[row * length_], &steps[row], panel,
                        residual.empty() ? nullptr : &residual[at], &output[at]);
        }
      });
    }
  }

 private:
  PackedRun* Panel(int panel) const { return runs_.get() + panel * (length_ / kRun); }

  float QuantiseToken(const float* HWY_RESTRICT token, float* scratch, std::uint8_t* bytes) const {
    const int inputs = inputs_;
    const auto load = [=](int at) HWY_ATTR { return LoadUpTo(token + at, inputs - at); };
    if (token_gain_.empty()) return QuantiseRow<Operand::kToken>(load, length_, scratch, bytes);

    Floats sum = hn::Zero(kFloats);
    Floats squares = hn::Zero(kFloats);
    for (int at = 0; at < inputs; at += kLanes) {
      sum = hn::Add(sum, load(at));
      squares = hn::MulAdd(load(at), load(at), squares);
    }
    const float mean = hn::ReduceSum(kFloats, sum) / inputs;
    const float variance = std::max(0.0F, hn::ReduceSum(kFloats, squares) / inputs - mean * mean);
    const auto centred = [&, gain = token_gain_.data()](int at) HWY_ATTR {
      return hn::Mul(hn::Sub(load(at), hn::Set(kFloats, mean)), hn::LoadU(kFloats, gain + at));
    };
    return QuantiseRow<Operand::kToken>(centred, length_, scratch, bytes) /
           std::sqrt(variance + norm_epsilon_);
  }

  template <int Rows>
  HWY_NOINLINE void Tile(const std::uint8_t* tokens, const float* token_steps, int panel,
                         const float* residual, float* HWY_RESTRICT output) const {
    Ints totals[Rows][kTileVectors];
    MultiplyTile<Rows>(tokens, length_, Panel(panel), totals);
    for (int v = 0; v < kTileVectors; ++v) {
      const int column = panel * kPanel + v * kLanes;
      const Floats steps = hn::LoadU(kFloats, &steps_[column]);
      const Floats bias = hn::LoadU(kFloats, &bias_[column]);
      HWY_UNROLL(8)
      for (int r = 0; r < Rows; ++r) {
        const int at = r * outputs_ + v * kLanes;
        Floats value = hn::MulAdd(hn::ConvertTo(kFloats, totals[r][v]),
                                  hn::Mul(steps, hn::Set(kFloats, token_steps[r])), bias);
        if (gelu_) value = Gelu(value);
        if (residual != nullptr) value = hn::Add(value, LoadUpTo(residual + at, outputs_ - column));
        StoreUpTo(value, output + at, outputs_ - column);
      }
    }
  }

  int outputs_;
  int inputs_;
  int length_;  // Of a quantised row: the inputs, padded with zeros.
  int panels_;
  float norm_epsilon_;
  bool gelu_;
  hwy::AlignedFreeUniquePtr<PackedRun[]> runs_;
  std::vector<float> steps_;
  std::vector<float> bias_;
  std::vector<float> token_gain_;  // Empty where there is no norm.
};

}  // namespace

std::unique_ptr<Int8Layer> MakePackedLayer(const Int8LayerSource& source) {
  return std::make_unique<PackedLayer>(source);
}

}  // namespace akin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace akin {

HWY_EXPORT(MakePackedLayer);

std::unique_ptr<Int8Layer> MakeInt8Layer(const Int8LayerSource& source) {
  return HWY_DYNAMIC_DISPATCH(MakePackedLayer)(source);
}

}  // namespace akin
#endif
