#pragma once

#include <span>

namespace akin {

// One image's self-attention. A row of `qkv` is a token's query, key and value, each `width` long.
void SelfAttention(std::span<const float> qkv, int width, int heads, std::span<float> output);

}  // namespace akin
