#include "app/summaries.h"

#include <algorithm>

#include "retrieval/base/error.h"
#include "retrieval/base/text.h"
#include "retrieval/search/selection.h"
#include "workspace/browsing.h"
#include "workspace/proposing.h"
#include "workspace/saved_searches.h"
#include "workspace/viewing.h"

namespace akin {
namespace {

// About a screenful: the results that a person takes for the answer.
constexpr std::size_t kResultsNoticed = 40;

// A folder called "images" says less than the one that holds it.
std::string TitleOf(const std::filesystem::path& folder) {
  const std::string name = folder.filename().string();
  const std::string parent = folder.parent_path().filename().string();
  const std::string key = FoldCase(name);
  const bool vague = key == "images" || key == "img" || key == "photos" || key == "data";
  return Printable(vague && !parent.empty() ? parent : name);
}

// With nothing listed; the commonest first.
FieldTally TallyAll(Workspace& workspace, const std::string& field) {
  FieldTally tally{.column = workspace.column(field)};
  const std::vector<std::string>& values = tally.column->values;
  tally.rows.resize(values.size());
  for (std::uint32_t code = 0; code < values.size(); ++code) tally.rows[code].code = code;
  const auto shown = workspace.selection("");
  for (const SpecimenId id : shown->ids()) ++tally.rows[tally.column->CodeOf(id)].total;
  std::erase_if(tally.rows, [](const FieldTally::Row& row) { return row.total == 0; });
  std::ranges::sort(tally.rows, [&](const FieldTally::Row& a, const FieldTally::Row& b) {
    return std::tie(b.total, values[a.code]) < std::tie(a.total, values[b.code]);
  });
  constexpr std::size_t kMostCategories = 12;
  tally.continuous = values.size() > kMostCategories &&
                     std::all_of(values.begin() + 1, values.end(), [](const std::string& value) {
                       return ParseNumber(value).has_value();
                     });
  return tally;
}

}  // namespace

bool Catalog::HasField(const std::string& name) const {
  return name == "path" || std::ranges::find(fields, name) != fields.end();
}

const ConceptSummary* Catalog::FindConcept(const std::string& name) const {
  const auto found = std::ranges::find(concepts, name, &ConceptSummary::name);
  return found == concepts.end() ? nullptr : &*found;
}

Catalog ReadCatalog(Workspace& workspace) {
  const Library& library = workspace.library();
  Catalog catalog{.fields = FieldNames(library),
                  .concepts = ListConcepts(library),
                  .saved_searches = SavedSearchNames(workspace),
                  .skipped = library.Skipped(),
                  .reads_text = ReadsText(library)};
  for (const Root& root : library.Roots()) catalog.roots.push_back(root.path);
  catalog.title = TitleOf(catalog.roots.empty() ? library.folder() : catalog.roots.front());
  if (catalog.roots.size() > 1) catalog.title += " +" + std::to_string(catalog.roots.size() - 1);
  return catalog;
}

FieldTally TallyField(Workspace& workspace, const std::string& field, const Listing& listing) {
  if (field == "path" || listing.total == 0) return {};
  Revision version = workspace.library().revision();
  version.concepts = 0;
  FieldTally tally =
      *workspace.Remember("tally " + field, version, [&] { return TallyAll(workspace, field); });
  std::vector<std::size_t> listed(tally.column->values.size());
  for (const SpecimenId id : listing.specimens) ++listed[tally.column->CodeOf(id)];
  for (FieldTally::Row& row : tally.rows) row.listed = listed[row.code];
  const auto unlisted = std::ranges::stable_partition(
      tally.rows, [](const FieldTally::Row& row) { return row.listed > 0; });
  std::ranges::stable_sort(tally.rows.begin(), unlisted.begin(), std::greater(),
                           &FieldTally::Row::listed);
  return tally;
}

std::vector<float> RankImages(Workspace& workspace, const Sorting& sorting) {
  std::vector<SpecimenId> order =
      Browse(workspace, {.sort_field = sorting.field, .sort_concept = sorting.concept_name});
  if (!sorting.field.empty()) {
    const auto column = workspace.column(sorting.field);
    std::erase_if(order, [&](SpecimenId id) { return column->CodeOf(id) == 0; });
  }
  std::vector<float> ranks(order.empty() ? 0 : Slot(std::ranges::max(order)) + 1, -1);
  for (std::size_t i = 0; i < order.size(); ++i) ranks[Slot(order[i])] = (i + 0.5F) / order.size();
  return ranks;
}

ImageDetails ReadDetails(Workspace& workspace, const std::string& image) {
  if (image.empty()) return {};
  ImageDetails details{.specimen = Locate(&workspace.library(), image)};
  details.fields = ReadFields(workspace.library(), details.specimen.id);
  return details;
}

SecondThoughts ThinkAgain(Workspace& workspace, const Listing& listing) {
  if (!listing.ranked() || listing.results.empty()) return {};
  Query query = listing.request.query;
  // In a small library a screenful is most of it, and would leave no other paths.
  query.k =
      std::min(listing.size(), std::clamp<std::size_t>(listing.total / 8, 1, kResultsNoticed));
  const std::vector<Result> noticed(listing.results.begin(), listing.results.begin() + query.k);
  SecondThoughts thoughts{.paths = PathsNotTaken(workspace, query, kImagesPerPath),
                          .followed = FollowedFields(workspace, query, noticed)};
  query.k = 4;
  thoughts.worth_marking = SuggestMarks(workspace, query);
  return thoughts;
}

std::vector<ConceptReport> ReportConcepts(Workspace& workspace) {
  std::vector<ConceptReport> reports;
  for (const ConceptSummary& summary : ListConcepts(workspace.library())) {
    try {
      reports.push_back(GlanceAtConcept(workspace, summary.name));
    } catch (const Error& error) {
      reports.push_back({.summary = summary, .quality = {.verdict = error.what()}});
    }
  }
  return reports;
}

}  // namespace akin
