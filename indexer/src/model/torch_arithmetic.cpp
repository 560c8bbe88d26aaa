#include <ATen/Context.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/gelu.h>
#include <ATen/ops/layer_norm.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/scaled_dot_product_attention.h>
#include <ATen/ops/silu.h>

#include "model/arithmetic.h"
#include "model/arithmetics.h"
#include "retrieval/base/error.h"

namespace akin {
namespace {

class Torch final : public Arithmetic {
 public:
  explicit Torch(at::TensorOptions options) : options_(options) {}

  at::TensorOptions options() const override { return options_; }

  Layer Prepare(const LayerWeights& weights) const override {
    return TorchLayer(weights, options_);
  }

  Layer Prepare(const ConvolutionWeights& weights) const override {
    return TorchConvolution(weights, options_);
  }

  at::Tensor Attend(const at::Tensor& qkv, int heads) const override {
    const std::vector<at::Tensor> parts = qkv.unflatten(2, {3, heads, -1}).unbind(2);
    return at::scaled_dot_product_attention(parts[0].transpose(1, 2), parts[1].transpose(1, 2),
                                            parts[2].transpose(1, 2))
        .transpose(1, 2)
        .flatten(2);
  }

 private:
  at::TensorOptions options_;
};

}  // namespace

NormWeights NormWeights::To(at::TensorOptions options) const {
  return {gain.to(options), bias.to(options), epsilon};
}

at::Tensor NormWeights::Apply(const at::Tensor& tokens) const {
  return at::layer_norm(tokens, tokens.size(-1), gain, bias, epsilon);
}

at::Tensor Activate(const at::Tensor& values, Activation activation) {
  switch (activation) {
    case Activation::kGelu:
      return at::gelu(values);
    case Activation::kGeluTanh:
      return at::gelu(values, "tanh");
    case Activation::kQuickGelu:
      return values.mul(values.mul(1.702).sigmoid());
    case Activation::kSwiglu: {
      const std::vector<at::Tensor> halves = values.chunk(2, -1);
      return at::silu(halves[0]).mul(halves[1]);
    }
    case Activation::kNone:
      break;
  }
  return values;
}

Layer TorchLayer(LayerWeights weights, at::TensorOptions options) {
  weights.weight = weights.weight.to(options);
  weights.bias = weights.bias.to(options);
  if (weights.norm) weights.norm = weights.norm->To(options);
  return [layer = std::move(weights)](at::Tensor x, const at::Tensor& residual) {
    if (layer.norm) x = layer.norm->Apply(x);
    x = Activate(at::linear(x, layer.weight, layer.bias), layer.activation);
    if (!residual.defined()) return x;
    // A view that is changed in place costs autograd a copy.
    return x.requires_grad() ? x.add(residual) : x.add_(residual);
  };
}

Layer TorchConvolution(ConvolutionWeights weights, at::TensorOptions options) {
  weights.filters = weights.filters.to(options).contiguous(at::MemoryFormat::ChannelsLast);
  weights.bias = weights.bias.to(options);
  return [layer = std::move(weights)](const at::Tensor& input, const at::Tensor& residual) {
    const at::Tensor x = at::conv2d(input.permute({0, 3, 1, 2}), layer.filters, layer.bias,
                                    layer.stride, /*padding=*/layer.filters.size(2) / 2);
    if (residual.defined()) x.add_(residual.permute({0, 3, 1, 2}));
    if (layer.relu) x.relu_();
    return x.permute({0, 2, 3, 1});
  };
}

Device UsableDevice(Device wanted) {
  if (wanted == Device::kCpu) return wanted;
  if (at::hasCUDA()) return Device::kCuda;
  if (wanted == Device::kAuto) return Device::kCpu;
  throw Error(at::detail::getCUDAHooks().isBuilt()
                  ? "device cuda: found no NVIDIA GPU; check its driver with nvidia-smi, or choose "
                    "--device cpu"
                  : "device cuda: this build has no GPU support; build with AKIN_CUDA=1 ./run, or "
                    "choose --device cpu");
}

std::shared_ptr<const Arithmetic> TorchArithmetic(Device device, Precision precision) {
  if (device == Device::kCuda) {
    // cuDNN's attention compiles a plan for every size of batch on every thread.
    at::globalContext().setSDPUseCuDNN(false);
    at::globalContext().setAllowTF32CuDNN(false);  // Or `exact` convolutions keep only ten bits.
  }
  const at::Device place = device == Device::kCuda ? at::Device(at::kCUDA, 0) : at::kCPU;
  return std::make_shared<Torch>(
      at::TensorOptions(place).dtype(precision == Precision::kExact ? at::kFloat : at::kBFloat16));
}

}  // namespace akin
