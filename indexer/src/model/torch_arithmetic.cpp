#include <ATen/ops/gelu.h>
#include <ATen/ops/layer_norm.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/scaled_dot_product_attention.h>

#include "model/arithmetic.h"

namespace akin {
namespace {

class Torch final : public Arithmetic {
 public:
  explicit Torch(at::TensorOptions options) : options_(options) {}

  at::TensorOptions options() const override { return options_; }

  Layer Prepare(const LayerWeights& weights) const override {
    LayerWeights own = weights;
    own.weight = own.weight.to(options_);
    own.bias = own.bias.to(options_);
    if (own.norm) {
      own.norm->gain = own.norm->gain.to(options_);
      own.norm->bias = own.norm->bias.to(options_);
    }
    return [own](at::Tensor x, const at::Tensor& residual) {
      if (own.norm) {
        x = at::layer_norm(x, x.size(-1), own.norm->gain, own.norm->bias, own.norm->epsilon);
      }
      x = at::linear(x, own.weight, own.bias);
      if (own.gelu) x = at::gelu(x);
      return residual.defined() ? x.add_(residual) : x;
    };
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

std::unique_ptr<Arithmetic> TorchArithmetic(at::Device device, at::ScalarType type) {
  return std::make_unique<Torch>(at::TensorOptions(device).dtype(type));
}

}  // namespace akin
