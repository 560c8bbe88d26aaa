#include "concepts/teaching/concept_set.h"

#include <cereal/archives/portable_binary.hpp>
#include <format>
#include <sstream>

#include "retrieval/base/error.h"
#include "retrieval/base/hash.h"

namespace akin {
namespace {

// A file is this line, the payload's hash in hexadecimal, and the payload.
constexpr std::string_view kKind = "akin concepts ";
constexpr std::string_view kFirstLine = "akin concepts 1\n";
constexpr std::size_t kHashLength = 32;

// Lays a set out for cereal, the same in both directions. cereal's own containers trust the counts
// that they read, so these grow only as their items really arrive.
template <typename Archive>
class Layout {
 public:
  Layout(Archive& archive, std::size_t most_bytes) : archive_(archive), most_bytes_(most_bytes) {}

  void Visit(ConceptSet& set) {
    Array(set.encoder);
    List(set.concepts);
  }

 private:
  void Visit(ConceptUpdate& update) {
    Array(update.name);
    if (!update.opposite) update.opposite.emplace();
    Array(*update.opposite);
    List(update.examples);
  }

  void Visit(StoredExample& example) {
    Array(example.image);
    Rect box = example.region.value_or(Rect{});
    std::uint8_t positive = example.positive ? 1 : 0;
    archive_(box.x, box.y, box.width, box.height, positive);
    example.region = box.empty() ? std::nullopt : std::optional(box);
    example.positive = positive != 0;
    Array(example.picture);
    Array(example.vector);
  }

  template <typename Item>
  void List(std::vector<Item>& items) {
    std::uint64_t count = items.size();
    archive_(count);
    for (std::size_t i = 0; i < count; ++i)
      Visit(i < items.size() ? items[i] : items.emplace_back());
  }

  template <typename Values>
  void Array(Values& values) {
    constexpr std::size_t kWidth = sizeof(typename Values::value_type);
    std::uint64_t count = values.size();
    archive_(count);
    if (count > most_bytes_ / kWidth) throw cereal::Exception("a count is too large");
    values.resize(count);
    archive_(cereal::binary_data(values.data(), count * kWidth));
  }

  Archive& archive_;
  std::size_t most_bytes_;
};

}  // namespace

std::string PackConceptSet(ConceptSet set) {
  std::ostringstream payload;
  cereal::PortableBinaryOutputArchive archive(payload);
  Layout(archive, SIZE_MAX).Visit(set);
  return std::format("{}{}{}", kFirstLine, ContentHash(payload.view()), payload.view());
}

ConceptSet UnpackConceptSet(std::string_view bytes) {
  if (!bytes.starts_with(kKind)) {
    throw Error("is not a concept set; make one with `akin concept export`");
  }
  constexpr const char* kDamaged = "is damaged or incomplete; ask for a new copy";
  if (bytes.size() < kFirstLine.size() + kHashLength) throw Error(kDamaged);
  if (!bytes.starts_with(kFirstLine))
    throw Error("has a newer format; import it with a newer Akin");
  const std::string_view payload = bytes.substr(kFirstLine.size() + kHashLength);
  if (ContentHash(payload) != bytes.substr(kFirstLine.size(), kHashLength)) throw Error(kDamaged);
  try {
    std::istringstream stream{std::string(payload)};
    cereal::PortableBinaryInputArchive archive(stream);
    ConceptSet set;
    Layout(archive, payload.size()).Visit(set);
    return set;
  } catch (const cereal::Exception&) {
    throw Error(kDamaged);
  }
}

}  // namespace akin
