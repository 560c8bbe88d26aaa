#include "model/safetensors.h"

#include <bit>
#include <cstring>
#include <nlohmann/json.hpp>

#include "retrieval/base/error.h"

namespace akin {
namespace {

static_assert(std::endian::native == std::endian::little, "safetensors are little-endian");

constexpr std::uint64_t kLargestHeader = 16 << 20;

[[noreturn]] void Damaged(const std::string& cause) {
  throw Error("its weights are damaged: " + cause + "; delete them and fetch the model again");
}

StoredTensor ReadTensor(const std::string& name, const nlohmann::json& entry, FloatType type,
                        std::string_view data) {
  const auto begin = entry.at("data_offsets").at(0).get<std::uint64_t>();
  const auto end = entry.at("data_offsets").at(1).get<std::uint64_t>();
  if (begin > end || end > data.size()) Damaged(name + " lies past the end of the file");
  StoredTensor tensor{type, entry.at("shape").get<std::vector<std::int64_t>>(),
                      data.substr(begin, end - begin)};
  // A double cannot overflow here, and is exact up to any size that a file has.
  double bytes = type == FloatType::kFloat32 ? 4 : 2;
  for (const std::int64_t length : tensor.shape) {
    if (length < 0) Damaged(name + " has a negative length");
    bytes *= static_cast<double>(length);
  }
  if (bytes != static_cast<double>(tensor.bytes.size())) Damaged(name + " does not fit its shape");
  return tensor;
}

}  // namespace

StoredTensors ParseSafetensors(std::string_view file) {
  std::uint64_t header_size = 0;
  if (file.size() < sizeof header_size) Damaged("the file is empty or cut short");
  std::memcpy(&header_size, file.data(), sizeof header_size);
  file.remove_prefix(sizeof header_size);
  if (header_size > file.size() || header_size > kLargestHeader) {
    Damaged("the file is not in safetensors format");
  }
  const std::map<std::string, FloatType> types = {
      {"F32", FloatType::kFloat32}, {"F16", FloatType::kFloat16}, {"BF16", FloatType::kBfloat16}};
  StoredTensors tensors;
  try {
    const auto header = nlohmann::json::parse(file.substr(0, header_size));
    for (const auto& [name, entry] : header.get_ref<const nlohmann::json::object_t&>()) {
      if (name == "__metadata__") continue;
      const auto type = types.find(entry.at("dtype").get<std::string>());
      if (type == types.end()) continue;
      tensors[name] = ReadTensor(name, entry, type->second, file.substr(header_size));
    }
  } catch (const nlohmann::json::exception&) {
    Damaged("the list of tensors cannot be read");
  }
  return tensors;
}

}  // namespace akin
