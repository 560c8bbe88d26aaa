#include "retrieval/search/selection.h"

#include <algorithm>

namespace akin {

Selection Selection::Flagged(std::span<const char> flags) const {
  // With no branch, which a filter that keeps half would make the processor guess wrongly.
  std::vector<SpecimenId> kept(flags.size() - std::ranges::count(flags, 0) + 1);
  std::size_t count = 0;
  for (std::size_t i = 0; i < flags.size(); ++i) {
    kept[count] = ids_[i];
    count += flags[i] != 0 ? 1 : 0;
  }
  kept.pop_back();
  return Selection(std::move(kept));
}

}  // namespace akin
