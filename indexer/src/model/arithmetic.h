#pragma once

#include <ATen/core/Tensor.h>

#include <functional>
#include <memory>
#include <optional>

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
  bool gelu = false;  // After.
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

// LibTorch's own operators, which also give gradients.
std::unique_ptr<Arithmetic> TorchArithmetic(at::Device device, at::ScalarType type);

// Our own fused kernels, on the calling thread, with linear layers in 8-bit integers.
std::unique_ptr<Arithmetic> Int8Arithmetic();

}  // namespace akin
