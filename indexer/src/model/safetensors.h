#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace akin {

enum class FloatType { kFloat32, kFloat16, kBfloat16 };

struct StoredTensor {
  FloatType type = FloatType::kFloat32;
  std::vector<std::int64_t> shape;
  std::string_view bytes;  // Within the file, exactly as many as the shape needs; not aligned.
};

using StoredTensors = std::map<std::string, StoredTensor>;

// The floating-point tensors of a safetensors file, by name. Throws Error with the cause.
StoredTensors ParseSafetensors(std::string_view file);

}  // namespace akin
