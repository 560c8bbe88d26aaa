#include "model/safetensors.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <functional>
#include <numeric>

#include "indexer/model/safetensors_file.h"
#include "retrieval/base/error.h"

namespace akin {
namespace {

std::string Example() {
  return SafetensorsFile(R"({"__metadata__": {"format": "pt"},
    "a": {"dtype": "F32", "shape": [1, 2], "data_offsets": [0, 8]},
    "b": {"dtype": "BF16", "shape": [], "data_offsets": [8, 10]},
    "ids": {"dtype": "U8", "shape": [1], "data_offsets": [10, 11]},
    "c": {"dtype": "F16", "shape": [2], "data_offsets": [11, 15]}})",
                         "aaaaAAAAbbiccCC");
}

TEST(Safetensors, ListsTheFloatingPointTensors) {
  using testing::ElementsAre, testing::FieldsAre, testing::Pair;
  const std::string file = Example();
  EXPECT_THAT(ParseSafetensors(file),
              ElementsAre(Pair("a", FieldsAre(FloatType::kFloat32, ElementsAre(1, 2), "aaaaAAAA")),
                          Pair("b", FieldsAre(FloatType::kBfloat16, ElementsAre(), "bb")),
                          Pair("c", FieldsAre(FloatType::kFloat16, ElementsAre(2), "ccCC"))));
}

TEST(Safetensors, RefusesAFileCutAnywhere) {
  const std::string file = Example();
  for (std::size_t size = 0; size < file.size(); ++size) {
    EXPECT_THROW(ParseSafetensors(file.substr(0, size)), Error) << size;
  }
}

TEST(Safetensors, RefusesShapesAndOffsetsThatDoNotFit) {
  for (const std::string entry :
       {R"("shape": [3], "data_offsets": [0, 8])", R"("shape": [-1, -2], "data_offsets": [0, 8])",
        R"("shape": [4611686018427387906], "data_offsets": [0, 8])",
        R"("shape": [2], "data_offsets": [-8, 0])", R"("shape": [2], "data_offsets": [8])"}) {
    const std::string header = R"({"a": {"dtype": "F32", )" + entry + "}}";
    EXPECT_THROW(ParseSafetensors(SafetensorsFile(header, "12345678")), Error) << entry;
  }
}

TEST(Safetensors, RefusesDeepNesting) {
  const std::string nested = std::string(100'000, '[') + std::string(100'000, ']');
  EXPECT_THROW(ParseSafetensors(SafetensorsFile(R"({"a": )" + nested + "}", "")), Error);
}

RC_GTEST_PROP(Safetensors, AlteredFilesAreRefusedOrStayInBounds, ()) {
  std::string file = Example();
  const std::size_t digit =
      file.find_first_of("0123456789", *rc::gen::inRange<std::size_t>(0, file.size()));
  file[std::min(digit, file.size() - 1)] = *rc::gen::elementOf(std::string("0123456789-[,"));
  if (*rc::gen::arbitrary<bool>()) {
    file[*rc::gen::inRange<std::size_t>(0, file.size())] = *rc::gen::arbitrary<char>();
  }
  try {
    for (const auto& [name, tensor] : ParseSafetensors(file)) {
      const std::int64_t unit = tensor.type == FloatType::kFloat32 ? 4 : 2;
      RC_ASSERT(std::ssize(tensor.bytes) ==
                std::accumulate(tensor.shape.begin(), tensor.shape.end(), unit, std::multiplies()));
      const std::ptrdiff_t start = tensor.bytes.data() - file.data();
      RC_ASSERT(start >= 0 && start + std::ssize(tensor.bytes) <= std::ssize(file));
    }
  } catch (const Error& error) {
    RC_ASSERT(std::string(error.what()).starts_with("its weights are damaged"));
  }
}

}  // namespace
}  // namespace akin
