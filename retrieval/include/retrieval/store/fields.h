#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "retrieval/store/library.h"

namespace akin {

// One field of every specimen, with each distinct value held once.
struct Column {
  std::string name;
  std::vector<std::string> values{""};  // The first, empty, stands for no value.
  std::vector<std::uint32_t> codes;     // Into `values`, by Slot.

  std::uint32_t CodeOf(SpecimenId id) const {
    return Slot(id) < codes.size() ? codes[Slot(id)] : 0;
  }
  const std::string& ValueOf(SpecimenId id) const { return values[CodeOf(id)]; }
};

// One value, with where it came from.
struct FieldValue {
  std::string field;
  std::string value;
  std::string author;     // Empty for a value that follows from the path.
  std::int64_t time = 0;  // Seconds since 1970.
  std::string source;
  std::string replaced;
};

// New values for one field. An empty value clears it.
struct FieldChange {
  std::string field;
  std::vector<std::pair<SpecimenId, std::string>> values;
};

struct Edit {
  EditId id{};
  std::size_t changed = 0;  // Values that differ from before.
  std::size_t kept = 0;     // Values that would have differed, but were protected.
};

// In the order in which they were first used.
std::vector<std::string> FieldNames(const Library& library);

// Names match in any letter case, and `path` gives the specimens' names. Throws Error, listing the
// fields, for an unknown one.
Column ReadColumn(const Library& library, std::string_view field);

std::vector<FieldValue> ReadFields(const Library& library, SpecimenId specimen);

// The source of values that a person set one by one.
inline constexpr std::string_view kWindowSource = "window";

// Commits all the changes as one edit by the user who is logged in. `source` says how they were
// made: kWindowSource, or the table that was imported. Values from `protected_source` stay.
Edit ApplyEdit(Library& library, std::string_view source, std::span<const FieldChange> changes,
               std::string_view protected_source = "");

// Puts back what an edit replaced, except where a later edit has changed the value again. Returns
// how many values that was. Redoing is the mirror image.
std::size_t UndoEdit(Library& library, EditId edit);
std::size_t RedoEdit(Library& library, EditId edit);

}  // namespace akin
