#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "model/arithmetic.h"
#include "model/checkpoint.h"
#include "retrieval/base/geometry.h"

namespace akin {

// A vision transformer, under any arithmetic. Safe on several threads at once.
class Vit {
 public:
  Vit(const Checkpoint& checkpoint, std::shared_ptr<const Arithmetic> arithmetic);

  at::Device device() const { return arithmetic_->options().device(); }

  // From [images, patches, samples from 0 to 255] to [images, 1 + patches, width] in float32, the
  // class token first. The images' grids may differ in shape.
  at::Tensor Tokens(const at::Tensor& patches, std::span<const Size> grids) const;

 private:
  struct Block {
    Layer qkv;
    Layer attention_output;
    Layer mlp_input;
    Layer mlp_output;
  };

  at::Tensor Positions(Size grid) const;

  std::shared_ptr<const Arithmetic> arithmetic_;
  int heads_;
  at::Tensor sample_scale_;
  at::Tensor sample_offset_;
  Layer patch_projection_;
  at::Tensor class_token_;
  at::Tensor trained_positions_;
  std::vector<Block> blocks_;
  NormWeights final_norm_;

  mutable std::mutex positions_mutex_;
  mutable std::map<std::pair<int, int>, at::Tensor> positions_;
};

}  // namespace akin
