#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "retrieval/store/ids.h"

namespace akin {

// A set of specimens that can be both listed and asked.
class Selection {
 public:
  Selection() = default;

  // The ids rise.
  explicit Selection(std::vector<SpecimenId> ids) : ids_(std::move(ids)) {
    if (!ids_.empty()) words_.resize(Slot(ids_.back()) / kWordBits + 1);
    std::uint64_t word = 0;  // In a register, since most ids fall in the word of the one before.
    for (std::size_t at = 0; const SpecimenId id : ids_) {
      word = (Slot(id) / kWordBits == at ? word : 0) | Bit(id);
      at = Slot(id) / kWordBits;
      words_[at] = word;
    }
  }

  const std::vector<SpecimenId>& ids() const { return ids_; }
  std::size_t size() const { return ids_.size(); }
  bool Holds(SpecimenId id) const {
    return Slot(id) / kWordBits < words_.size() && (words_[Slot(id) / kWordBits] & Bit(id)) != 0;
  }

  // Those with a flag, of which there is one for each.
  Selection Flagged(std::span<const char> flags) const;

  template <typename Predicate>
  Selection Where(Predicate keep) const {
    std::vector<char> flags(ids_.size());
    for (char* flag = flags.data(); const SpecimenId id : ids_) *flag++ = keep(id) ? 1 : 0;
    return Flagged(flags);
  }

 private:
  static constexpr std::size_t kWordBits = 64;
  static std::uint64_t Bit(SpecimenId id) { return std::uint64_t{1} << Slot(id) % kWordBits; }

  std::vector<SpecimenId> ids_;
  std::vector<std::uint64_t> words_;
};

}  // namespace akin
