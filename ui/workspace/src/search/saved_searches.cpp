#include "workspace/saved_searches.h"

#include <format>

#include "retrieval/base/error.h"
#include "retrieval/base/text.h"
#include "retrieval/store/concept_store.h"
#include "retrieval/store/documents.h"
#include "workspace/json.h"
#include "workspace/viewing.h"

// A saved search is its query, with the ids that its images and concepts had. The ids outlive
// names.

namespace akin {
namespace {

constexpr std::string_view kKind = "search";

std::vector<std::string*> ImagesOf(Query& query) {
  std::vector<std::string*> images;
  if (!query.image.empty()) images.push_back(&query.image);
  for (Mark& mark : query.like) images.push_back(&mark.image);
  for (Mark& mark : query.unlike) images.push_back(&mark.image);
  return images;
}

[[noreturn]] void ThrowUnknown(const std::string& name) {
  throw Error(std::format("there is no saved search '{}'; `akin saved list` shows them", name));
}

}  // namespace

std::vector<std::string> SavedSearchNames(Workspace& workspace) {
  return DocumentNames(workspace.library(), kKind);
}

void SaveSearch(Workspace& workspace, const std::string& name, const Query& query) {
  if (Trim(name).empty()) throw UsageError("a saved search needs a name");
  Validate(query);
  Library& library = workspace.library();
  Query saved = query;
  Json specimens = Json::array();
  for (std::string* image : ImagesOf(saved)) {
    const Specimen specimen = Locate(&library, *image);
    *image = specimen.name;
    specimens.push_back(specimen.id);
  }
  Json concepts = Json::array();
  for (const auto& slider : saved.concepts)
    concepts.push_back(GetConcept(library, slider.first).id);
  WriteDocument(
      library, kKind, Trim(name),
      DumpJson({{"query", ToJson(saved)}, {"specimens", specimens}, {"concepts", concepts}}));
}

Query OpenSavedSearch(Workspace& workspace, const std::string& name) {
  const Library& library = workspace.library();
  const auto text = ReadDocument(library, kKind, Trim(name));
  if (!text) ThrowUnknown(name);
  const Json json = ParseJson(*text);
  Query query = QueryFromJson(json.at("query"));
  std::size_t next = 0;
  for (std::string* image : ImagesOf(query)) {
    const auto id = json.at("specimens").at(next++).get<SpecimenId>();
    if (id != SpecimenId{}) *image = library.Describe(id).name;
  }
  const std::vector<ConceptSummary> concepts = ListConcepts(library);
  next = 0;
  for (const auto& [old_name, strength] : std::exchange(query.concepts, {})) {
    const auto id = json.at("concepts").at(next++).get<ConceptId>();
    const auto now = std::ranges::find(concepts, id, &ConceptSummary::id);
    query.concepts[now != concepts.end() ? now->name : old_name] = strength;
  }
  return query;
}

void RemoveSavedSearch(Workspace& workspace, const std::string& name) {
  if (!RemoveDocument(workspace.library(), kKind, Trim(name))) ThrowUnknown(name);
}

}  // namespace akin
