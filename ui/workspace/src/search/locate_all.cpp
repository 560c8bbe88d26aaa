#include "search/locate_all.h"

#include "workspace/viewing.h"

namespace akin {

std::vector<Specimen> LocateAll(const Library& library, std::span<const std::string> names) {
  const auto found = library.Find(names);
  std::vector<SpecimenId> ids;
  for (const auto& id : found) {
    if (id) ids.push_back(*id);
  }
  std::vector<Specimen> own = library.Describe(ids);
  std::vector<Specimen> specimens;
  specimens.reserve(names.size());
  for (std::size_t i = 0, next = 0; i < names.size(); ++i) {
    specimens.push_back(found[i] ? std::move(own[next++]) : Locate(&library, names[i]));
  }
  return specimens;
}

}  // namespace akin
