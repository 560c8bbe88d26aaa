#include "workspace/hiding.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "retrieval/base/text.h"
#include "retrieval/store/columns.h"

namespace akin {
namespace {

Edit SetHidden(Workspace& workspace, std::span<const HiddenCopy> copies, bool hidden) {
  FieldChange change{std::string(kHiddenField)};
  for (const HiddenCopy& copy : copies) {
    change.values.emplace_back(copy.specimen, hidden ? Printable(copy.original) : "");
  }
  return ApplyEdit(workspace.library(), kWindowSource, {&change, 1});
}

// One of each ring of copies that are hidden in favour of one another. An image that names itself
// is hidden as a copy of another library's.
std::set<SpecimenId> OneOfEachRing(std::map<SpecimenId, SpecimenId> kept_of) {
  std::set<SpecimenId> chosen;
  while (!kept_of.empty()) {
    std::set<SpecimenId> passed;
    SpecimenId at = kept_of.begin()->first;
    for (auto step = kept_of.extract(at); step && step.mapped() != at; step = kept_of.extract(at)) {
      passed.insert(std::exchange(at, step.mapped()));
    }
    if (passed.contains(at)) chosen.insert(at);
  }
  return chosen;
}

}  // namespace

Edit HideCopies(Workspace& workspace, std::span<const HiddenCopy> copies) {
  return SetHidden(workspace, copies, true);
}

Edit Unhide(Workspace& workspace, std::span<const HiddenCopy> copies) {
  return SetHidden(workspace, copies, false);
}

std::vector<HiddenCopy> ListHidden(Workspace& workspace) {
  if (!HidesCopies(workspace.library())) return {};
  const auto column = workspace.column(kHiddenField);
  std::vector<SpecimenId> ids;
  for (std::size_t slot = 0; slot < column->codes.size(); ++slot) {
    if (column->codes[slot] != 0) ids.push_back(static_cast<SpecimenId>(slot));
  }
  std::vector<HiddenCopy> copies;
  for (Specimen& specimen : workspace.library().Describe(ids)) {
    copies.push_back({specimen.id, std::move(specimen.name), column->ValueOf(specimen.id)});
  }
  return copies;
}

bool IsHidden(Workspace& workspace, SpecimenId specimen) {
  return std::ranges::count(ReadFields(workspace.library(), specimen), kHiddenField,
                            [](const FieldValue& value) { return FoldCase(value.field); }) > 0;
}

void UnhideLastCopies(Workspace& workspace) {
  const Library& library = workspace.library();
  std::vector<HiddenCopy> last = ListHidden(workspace);
  std::vector<std::string> names(last.size());
  std::ranges::transform(last, names.begin(), &HiddenCopy::original);
  std::map<SpecimenId, SpecimenId> kept_of;
  std::vector<SpecimenId> originals;
  for (std::size_t i = 0; const auto& kept : library.Find(names)) {
    const SpecimenId copy = last[i++].specimen;
    if (kept) kept_of[copy] = originals.emplace_back(*kept);
  }
  std::set<SpecimenId> missing;
  for (const Specimen& original : library.Describe(originals)) {
    if (original.missing) missing.insert(original.id);
  }
  std::set<SpecimenId> back;
  for (const auto& [copy, kept] : kept_of) {
    if (missing.contains(kept)) back.insert(copy);
  }
  std::erase_if(kept_of, [&](const auto& step) { return back.contains(step.first); });
  back.merge(OneOfEachRing(std::move(kept_of)));
  std::erase_if(last, [&](const HiddenCopy& copy) { return !back.contains(copy.specimen); });
  if (!last.empty()) Unhide(workspace, last);
}

bool HidesCopies(const Library& library) { return FindField(library, kHiddenField).has_value(); }

}  // namespace akin
