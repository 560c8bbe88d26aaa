#include "model/vit_weights.h"

#include <ATen/ops/cat.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/zeros.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "retrieval/base/error.h"

namespace akin {

VitWeights::VitWeights(const Checkpoint& checkpoint)
    : tensors_(checkpoint.tensors),
      config_(checkpoint.config),
      prefix_(tensors_.contains(config_.names.class_token) ? "" : config_.names.task_prefix) {}

LayerWeights VitWeights::PatchProjection() const {
  const std::string& name = config_.names.patch_projection;
  const at::Tensor filters =
      Read(name + ".weight", {config_.width, 3, config_.patch_size, config_.patch_size});
  return {.weight = filters.permute({0, 2, 3, 1}).flatten(1),
          .bias = Read(name + ".bias", {config_.width})};
}

at::Tensor VitWeights::ClassToken() const {
  return Read(config_.names.class_token, {1, 1, config_.width})
      .add(Read(config_.names.positions, {1, kAny, config_.width}).slice(1, 0, 1));
}

at::Tensor VitWeights::Positions() const {
  const at::Tensor all = Read(config_.names.positions, {1, kAny, config_.width}).slice(1, 1);
  const std::int64_t side = std::llround(std::sqrt(all.size(1)));
  if (side == 0 || side * side != all.size(1)) {
    throw Error("its position embeddings are not a square grid; choose a DINOv2 or ViT model");
  }
  return all.unflatten(1, {side, side}).permute({0, 3, 1, 2});
}

BlockWeights VitWeights::Block(int index) const {
  const VitNames& names = config_.names;
  const std::string block = names.blocks + "." + std::to_string(index) + ".";
  const int width = config_.width;
  const auto output = [&](const std::string& name, const std::string& scale_name,
                          std::int64_t inputs) {
    LayerWeights layer = ReadLayer(block + name, width, inputs);
    if (!scale_name.empty()) {
      const at::Tensor scale = Read(block + scale_name, {width});
      layer.weight.mul_(scale.unsqueeze(1));
      layer.bias.mul_(scale);
    }
    return layer;
  };

  std::vector<at::Tensor> weights;
  std::vector<at::Tensor> biases;
  for (const std::string& part : names.query_key_value) {
    weights.push_back(Read(block + part + ".weight", {width, width}));
    biases.push_back(config_.qkv_bias ? Read(block + part + ".bias", {width}) : at::zeros(width));
  }
  LayerWeights mlp_input = ReadLayer(block + names.mlp_input, kAny, width);
  mlp_input.norm = ReadNorm(block + names.mlp_norm);
  mlp_input.gelu = true;
  return {.qkv = {ReadNorm(block + names.attention_norm), at::cat(weights), at::cat(biases)},
          .attention_output = output(names.attention_output, names.attention_scale, width),
          .mlp_input = mlp_input,
          .mlp_output = output(names.mlp_output, names.mlp_scale, mlp_input.weight.size(0))};
}

NormWeights VitWeights::FinalNorm() const { return ReadNorm(config_.names.final_norm); }

at::Tensor VitWeights::Read(const std::string& name, const std::vector<std::int64_t>& shape) const {
  const auto found = tensors_.find(prefix_ + name);
  const auto fits = [](std::int64_t length, std::int64_t wanted) {
    return wanted == kAny ? length > 0 : length == wanted;
  };
  if (found == tensors_.end() || !std::ranges::equal(found->second.shape, shape, fits)) {
    throw Error("its weights have no " + name +
                " of the shape that config.json implies; take both files from one model");
  }
  const StoredTensor& stored = found->second;
  const at::ScalarType type = stored.type == FloatType::kFloat32   ? at::kFloat
                              : stored.type == FloatType::kFloat16 ? at::kHalf
                                                                   : at::kBFloat16;
  const at::Tensor tensor = at::empty(stored.shape, type);
  std::memcpy(tensor.data_ptr(), stored.bytes.data(), stored.bytes.size());
  return tensor.to(at::kFloat);
}

NormWeights VitWeights::ReadNorm(const std::string& name) const {
  return {Read(name + ".weight", {config_.width}), Read(name + ".bias", {config_.width}),
          config_.norm_epsilon};
}

LayerWeights VitWeights::ReadLayer(const std::string& name, std::int64_t outputs,
                                   std::int64_t inputs) const {
  const at::Tensor weight = Read(name + ".weight", {outputs, inputs});
  return {.weight = weight, .bias = Read(name + ".bias", {weight.size(0)})};
}

}  // namespace akin
