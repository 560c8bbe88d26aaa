#include <algorithm>
#include <format>
#include <set>

#include "retrieval/base/text.h"
#include "retrieval/search/filter.h"
#include "retrieval/store/columns.h"
#include "retrieval/store/concept_store.h"
#include "workspace/searching.h"

namespace akin {
namespace {

// The field that says what an image is: one called `label`, or else the one that results follow
// most.
std::optional<std::string> LabelField(Workspace& workspace, const Query& query,
                                      const std::vector<Result>& results) {
  if (FindField(workspace.library(), "label")) return "label";
  const auto followed = FollowedFields(workspace, query, results);
  if (!followed.empty()) return followed.front().field;
  return FindField(workspace.library(), "folder") ? std::optional<std::string>("folder")
                                                  : std::nullopt;
}

std::optional<PathNotTaken> OtherLabels(Workspace& workspace, Query query,
                                        const std::vector<Result>& results) {
  const auto field = LabelField(workspace, query, results);
  if (!field || results.empty()) return std::nullopt;
  const auto column = workspace.column(*field);
  std::map<std::string, int> counts;
  for (const Result& result : results) ++counts[column->ValueOf(result.specimen)];
  counts.erase("");
  if (counts.empty()) return std::nullopt;
  const std::string& commonest =
      std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
  const std::string other = std::format("{0} != {1} and {0} is not missing",
                                        QuoteField(column->name), QuoteValue(commonest));
  query.where = Trim(query.where).empty() ? other : std::format("({}) and {}", query.where, other);
  return PathNotTaken{std::format("Close by, but not {}", commonest), std::move(query)};
}

}  // namespace

std::vector<PathNotTaken> PathsNotTaken(Workspace& workspace, const Query& query,
                                        std::size_t each) {
  const std::vector<Result> results = Search(workspace, query);
  std::vector<PathNotTaken> paths;

  Query plain = query;
  plain.like = plain.unlike = {};
  plain.concepts = {};
  plain.ignore = {};
  const bool moved =
      std::ranges::any_of(query.concepts, [](const auto& c) { return c.second != 0; });
  const bool marked = !query.like.empty() || !query.unlike.empty();
  const bool aimed = !query.image.empty() || !query.text.empty();
  if (aimed && (moved || marked || !query.ignore.empty())) {
    paths.push_back({"Pushed away by your refinements", plain});
  }
  if (aimed || marked || moved) {
    if (auto other = OtherLabels(workspace, query, results)) paths.push_back(std::move(*other));
  }
  for (const auto& [name, strength] : query.concepts) {
    if (strength == 0) continue;
    const std::string opposite = GetConcept(workspace.library(), name).opposite;
    const std::string title = strength < 0       ? "More " + name
                              : opposite.empty() ? "Less " + name
                                                 : "More " + opposite;
    paths.emplace_back(title, query).query.concepts[name] = strength < 0 ? 1 : -1;
  }

  std::set<SpecimenId> seen;
  for (const Result& result : results) seen.insert(result.specimen);
  for (const auto* marks : {&query.like, &query.unlike}) {
    for (const Mark& mark : *marks)
      seen.insert(workspace.library().Find(mark.image).value_or(SpecimenId{}));
  }
  for (PathNotTaken& path : paths) {
    Query wider = path.query;
    wider.k = seen.size() + each;
    path.results = Search(workspace, wider);
    std::erase_if(path.results,
                  [&](const Result& result) { return seen.contains(result.specimen); });
    path.results.resize(std::min(path.results.size(), each));
  }
  std::erase_if(paths, [](const PathNotTaken& path) { return path.results.empty(); });
  return paths;
}

}  // namespace akin
