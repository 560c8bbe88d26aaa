#include <ATen/Context.h>
#include <ATen/ops/gelu.h>
#include <ATen/ops/layer_norm.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/scaled_dot_product_attention.h>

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

  at::Tensor Attend(const at::Tensor& qkv, int heads) const override {
    const at::Tensor parts = qkv.unflatten(2, {3, heads, -1}).permute({2, 0, 3, 1, 4});
    return at::scaled_dot_product_attention(parts[0], parts[1], parts[2])
        .transpose(1, 2)
        .flatten(2);
  }

 private:
  at::TensorOptions options_;
};

}  // namespace

Layer TorchLayer(LayerWeights weights, at::TensorOptions options) {
  weights.weight = weights.weight.to(options);
  weights.bias = weights.bias.to(options);
  if (auto& norm = weights.norm)
    norm = {norm->gain.to(options), norm->bias.to(options), norm->epsilon};
  return [layer = std::move(weights)](at::Tensor x, const at::Tensor& residual) {
    if (const auto& norm = layer.norm) {
      x = at::layer_norm(x, x.size(-1), norm->gain, norm->bias, norm->epsilon);
    }
    x = at::linear(x, layer.weight, layer.bias);
    if (layer.gelu) x = at::gelu(x);
    return residual.defined() ? x.add_(residual) : x;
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
  // cuDNN's attention compiles a plan for every size of batch on every thread.
  if (device == Device::kCuda) at::globalContext().setSDPUseCuDNN(false);
  const at::Device place = device == Device::kCuda ? at::Device(at::kCUDA, 0) : at::kCPU;
  return std::make_shared<Torch>(
      at::TensorOptions(place).dtype(precision == Precision::kExact ? at::kFloat : at::kBFloat16));
}

}  // namespace akin
