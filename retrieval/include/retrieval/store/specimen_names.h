#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "retrieval/store/library.h"

namespace akin {

// Every specimen's name, as Library::Describe gives it. They are read on all the cores and kept in
// their pieces, which takes a fraction of the time and the memory of a string each.
class SpecimenNames {
 public:
  SpecimenNames() = default;
  explicit SpecimenNames(const Library& library);

  // Empty for a specimen that came later.
  std::string Of(SpecimenId specimen) const;

 private:
  struct Pieces {
    RootId root{};
    std::size_t start = 0;  // Of the path in the block's text. The part follows it.
    std::uint32_t path_size = 0;
    std::uint32_t part_size = 0;
  };
  struct Block {
    std::string text;
    std::vector<Pieces> names;
  };

  std::vector<Block> blocks_;
  std::map<RootId, std::string> roots_;
};

}  // namespace akin
