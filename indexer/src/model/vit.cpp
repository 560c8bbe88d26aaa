#include "model/vit.h"

#include <ATen/ops/addcmul.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/layer_norm.h>
#include <ATen/ops/stack.h>
#include <ATen/ops/tensor.h>
#include <ATen/ops/upsample_bicubic2d.h>

#include "model/vit_weights.h"

namespace akin {

Vit::Vit(const Checkpoint& checkpoint, std::shared_ptr<const Arithmetic> arithmetic)
    : arithmetic_(std::move(arithmetic)), heads_(checkpoint.config.heads) {
  const VitWeights weights(checkpoint);
  const at::TensorOptions options = arithmetic_->options();
  const int pixels = checkpoint.config.patch_size * checkpoint.config.patch_size;
  const auto for_each_sample = [&](at::ArrayRef<float> channels) {
    return at::tensor(channels).repeat(pixels).to(device());
  };
  sample_scale_ = for_each_sample(checkpoint.pixels.scale);
  sample_offset_ = for_each_sample(checkpoint.pixels.offset);
  // Eight bits of a whole patch's range would lose its faint texture.
  patch_projection_ = TorchLayer(weights.PatchProjection(), options);
  class_token_ = weights.ClassToken().to(options);
  trained_positions_ = weights.Positions();
  for (int index = 0; index < checkpoint.config.depth; ++index) {
    BlockWeights block = weights.Block(index);
    // Rounding noise this early looks like texture, which a blank background does not have.
    block.mlp_input.delicate = block.mlp_output.delicate = index == 0;
    blocks_.push_back(
        {arithmetic_->Prepare(block.qkv), arithmetic_->Prepare(block.attention_output),
         arithmetic_->Prepare(block.mlp_input), arithmetic_->Prepare(block.mlp_output)});
  }
  const NormWeights norm = weights.FinalNorm();
  final_norm_ = {norm.gain.to(device()), norm.bias.to(device()), norm.epsilon};
}

at::Tensor Vit::Tokens(const at::Tensor& patches, std::span<const Size> grids) const {
  std::vector<at::Tensor> positions;
  for (const Size grid : grids) positions.push_back(Positions(grid));
  at::Tensor x = at::addcmul(sample_offset_, patches, sample_scale_).to(arithmetic_->options());
  x = patch_projection_(x, at::stack(positions));
  x = at::cat({class_token_.expand({x.size(0), -1, -1}), x}, 1);
  for (const Block& block : blocks_) {
    x = block.attention_output(arithmetic_->Attend(block.qkv(x, {}), heads_), x);
    x = block.mlp_output(block.mlp_input(x, {}), x);
  }
  return at::layer_norm(x.to(at::kFloat), x.size(-1), final_norm_.gain, final_norm_.bias,
                        final_norm_.epsilon);
}

at::Tensor Vit::Positions(Size grid) const {
  const std::scoped_lock lock(positions_mutex_);
  at::Tensor& positions = positions_[{grid.width, grid.height}];
  if (!positions.defined()) {
    const at::Tensor resized = at::upsample_bicubic2d(trained_positions_, {grid.height, grid.width},
                                                      /*align_corners=*/false);
    positions = resized[0].flatten(1).t().contiguous().to(arithmetic_->options());
  }
  return positions;
}

}  // namespace akin
