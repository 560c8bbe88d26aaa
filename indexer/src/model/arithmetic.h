#pragma once

#include <ATen/core/Tensor.h>

#include <functional>
#include <optional>
#include <span>

namespace akin {

struct NormWeights {
  at::Tensor gain;
  at::Tensor bias;
  double epsilon = 0;
};

// A linear layer with the steps on either side of it, so that an arithmetic can fuse them.
// Tensors are float32, on the processor.
struct LayerWeights {
  std::optional<NormWeights> norm;  // A LayerNorm before.
  at::Tensor weight;                // Outputs by inputs.
  at::Tensor bias;
  bool gelu = false;      // After.
  bool delicate = false;  // Its input needs more than 8 bits.
};

// Maps [images, tokens, inputs] to [images, tokens, outputs], and adds `residual` if it is defined.
using Layer = std::function<at::Tensor(const at::Tensor& input, const at::Tensor& residual)>;

// How, where and how precisely a transformer's heavy steps are computed.
class Arithmetic {
 public:
  virtual ~Arithmetic() = default;

  // The device and the type of the tokens.
  virtual at::TensorOptions options() const = 0;

  virtual Layer Prepare(const LayerWeights& weights) const = 0;

  // Self-attention, from [images, tokens, query and key and value] to [images, tokens, width].
  virtual at::Tensor Attend(const at::Tensor& qkv, int heads) const = 0;
};

// The layer on LibTorch's own operators.
Layer TorchLayer(LayerWeights weights, at::TensorOptions options);

// The values of a contiguous float32 tensor on the processor; none for an undefined one.
inline std::span<float> Floats(const at::Tensor& tensor) {
  if (!tensor.defined()) return {};
  TORCH_INTERNAL_ASSERT(tensor.is_contiguous());
  return {tensor.data_ptr<float>(), static_cast<std::size_t>(tensor.numel())};
}

}  // namespace akin
