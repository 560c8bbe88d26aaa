#include <algorithm>
#include <tuple>

#include "annotations/hooks.h"
#include "app/derive.h"
#include "overlay/hooks.h"
#include "retrieval/base/text.h"
#include "slides/actions.h"
#include "triage/hooks.h"
#include "workspace/hiding.h"

namespace akin {
namespace {

constexpr std::size_t kQuestionsAhead = 8;
constexpr std::size_t kStepsTraced = 12;
constexpr std::size_t kMostRecent = 8;

// A saved session or an earlier step may name concepts and fields that have gone since.
ListingRequest RequestOf(const LibraryState& library) {
  ListingRequest request{library.query, library.session.sorting, library.lasso, library.liked_only};
  request.query.k = library.result_count;
  std::erase_if(request.query.concepts,
                [&](const auto& slider) { return !library.catalog->FindConcept(slider.first); });
  if (!library.catalog->HasField(request.sorting.field)) request.sorting.field.clear();
  if (!library.catalog->FindConcept(request.sorting.concept_name)) {
    request.sorting.concept_name.clear();
  }
  return request;
}

// The counts that a listing depends on. Most labels change nothing in it.
Revision RevisionUsedBy(const ListingRequest& request, const LibraryState& library) {
  const Query& query = request.query;
  Revision used = library.revision;
  if (query.concepts.empty() && request.sorting.concept_name.empty()) used.concepts = 0;
  if (query.where.empty() && query.other.empty() && query.one_per.empty() && query.ignore.empty() &&
      request.sorting.field.empty() &&
      std::ranges::count(library.catalog->fields, kHiddenField, FoldCase) == 0) {
    used.fields = 0;
  }
  return used;
}

// Marks and more results keep the place in the grid; any other change starts at the top.
bool KeepsPlace(ListingRequest before, const ListingRequest& after) {
  if (Ranks(before.query) != Ranks(after.query)) return false;
  before.query.like = after.query.like;
  before.query.unlike = after.query.unlike;
  before.query.k = after.query.k;
  return before == after;
}

void ShowNextListing(App& app) {
  LibraryState& library = app.library();
  if (!library.next_listing.arrived() || library.listing == library.next_listing.shared()) return;
  const auto before = std::exchange(library.listing, library.next_listing.shared());
  const Listing& now = *library.listing;
  const bool keeps_place = KeepsPlace(before->request, now.request);
  GridSelection& selection = library.selection;
  const auto cursor = selection.cursor();
  const bool stepping = selection.size() == 1 && !selection.gathering();
  selection.KeepListed(now);
  // The image that takes the place of one just marked or labelled away is the next to judge.
  if (keeps_place && cursor && !selection.cursor() && now.size() > 0) {
    const SpecimenId next = now.specimens[std::min(*before->PositionOf(*cursor), now.size() - 1)];
    stepping ? selection.Only(next) : selection.MoveCursor(next);
  }
  if (!selection.cursor()) library.viewer.follows_cursor = false;
  if (!keeps_place && before->total > 0) {
    library.session.top = 0;
    ++library.jumps;
  }
  app.searches.Discard(before);
}

void RefreshGrid(App& app) {
  LibraryState& library = app.library();
  const ListingRequest request = RequestOf(library);
  Derive(app, library.next_listing, app.searches,
         std::tuple(request, RevisionUsedBy(request, library)),
         [request](Workspace& workspace) { return List(workspace, request); });

  const std::string field = library.ShownField();
  Derive(app, library.tally, app.lookups,
         std::tuple(field, library.listing, library.revision.fields),
         [field, listing = library.listing](Workspace& workspace) {
           return TallyField(workspace, field, *listing);
         });
  const std::string image = library.FocusedImage();
  Derive(app, library.details, app.lookups, std::tuple(image, library.revision.fields),
         [image](Workspace& workspace) { return ReadDetails(workspace, image); });
  if (library.typed_filter) {
    Derive(app, library.offers, app.studies,
           std::tuple(*library.typed_filter, library.revision.fields),
           [typed = *library.typed_filter](Workspace& workspace) {
             return CompleteFilter(workspace, typed);
           });
  }
}

// These cost several searches each, so they wait for a slider's release and for indexing to end.
void RefreshSurroundings(App& app) {
  LibraryState& library = app.library();
  if (library.next_listing.pending() || library.query != library.history().current()) return;
  Revision settled = library.revision;
  settled.specimens = library.settled_specimens;
  if (library.indexing) settled.fields = 0;
  Derive(app, library.thoughts, app.studies, std::tuple(library.listing->request, settled),
         [listing = library.listing](Workspace& workspace) {
           return ThinkAgain(workspace, *listing);
         });
  Derive(app, library.concept_reports, app.studies, std::tuple(settled.specimens, settled.concepts),
         ReportConcepts);
}

void RefreshWorkbench(App& app) {
  LibraryState& library = app.library();
  WorkbenchState& bench = library.workbench;
  const std::string name = library.session.taught_concept;
  const ConceptSummary* summary = library.catalog->FindConcept(name);
  if (summary == nullptr) {
    library.session.stage = Stage::kGrid;
    return;
  }
  const std::size_t count = kQuestionsAhead + bench.skipped;
  const std::string where = library.listing->request.query.where;  // Known to work.
  Derive(app, bench.report, app.studies,
         std::tuple(name, library.revision.concepts, library.settled_specimens, count, where),
         [=](Workspace& workspace) { return ReportConcept(workspace, name, count, where); });
  // The question in view stays, whatever arrives: a key is on its way to answer it.
  if (bench.queued_from != bench.report.shared()) {
    bench.queued_from = bench.report.shared();
    bench.queue.resize(std::min<std::size_t>(bench.queue.size(), 1));
  }
  const auto offer = [&](const Result& image) {
    if (bench.queue.size() < kQuestionsAhead && !bench.passed.contains(image.name) &&
        std::ranges::find(bench.queue, image.name, &Result::name) == bench.queue.end()) {
      bench.queue.push_back({image.specimen, image.name});
    }
  };
  if (summary->positives > 0) {
    for (const Result& image : bench.report->unconfirmed) offer(image);
    for (const Result& image : bench.report->label_next) offer(image);
    return;
  }
  // Until the first yes, the grid is the best guess at where to look.
  for (const SpecimenId specimen : library.listing->specimens) {
    if (bench.queue.size() == kQuestionsAhead) break;
    offer(library.listing->ResultOf(specimen));
  }
}

void StartMapping(App& app) {
  LibraryState& library = app.library();
  library.map.revision = library.settled_specimens;
  app.mapping = std::stop_source();
  // Once there is a map, it stays until its successor is complete.
  const bool first = !library.map.layout || library.map.layout->progress < 1;
  app.Run(app.mapper, "",
          [&app, first, post = app.Poster(), stop = app.mapping.get_token()](Workspace& workspace) {
            std::shared_ptr<const SpecimenNames> names;
            MapCollection(
                workspace,
                [&](CollectionMap map) {
                  // The earlier map takes the new names at once, since its files may have moved.
                  if (!names) names = NamesIn(workspace);
                  const auto layout = first || map.progress >= 1
                                          ? std::make_shared<const CollectionMap>(std::move(map))
                                          : nullptr;
                  post([&app, names, layout] {
                    MapState& shown = app.library().map;
                    app.studies.Discard(std::exchange(shown.names, names));
                    if (layout) shown.layout = layout;
                  });
                },
                stop);
            if (!stop.stop_requested()) return Reply();
            return Reply([&app] { app.library().map.revision.reset(); });
          });
}

void RefreshMap(App& app) {
  LibraryState& library = app.library();
  MapState& map = library.map;
  const std::size_t total = library.listing->total;
  const bool outgrown = map.layout && total > map.layout->specimens.size() * 5 / 4;
  if (total > 0 && !app.mapper.busy() && (map.revision != library.settled_specimens || outgrown)) {
    StartMapping(app);
  }

  Sorting ramp;
  if (library.catalog->FindConcept(library.session.map_concept) != nullptr) {
    ramp.concept_name = library.session.map_concept;
  } else if (library.tally->continuous) {
    ramp.field = library.tally->column->name;
  }
  Derive(app, map.ramp, app.studies, std::tuple(ramp, RevisionUsedBy({.sorting = ramp}, library)),
         [ramp](Workspace& workspace) {
           return ramp == Sorting{} ? std::vector<float>() : RankImages(workspace, ramp);
         });

  Derive(app, map.trace, app.studies, library.session.history,
         [history = library.session.history](Workspace& workspace) {
           std::vector<Query> line;
           for (std::optional step = history->position(); step && line.size() < kStepsTraced;
                step = history->steps()[*step].parent) {
             line.insert(line.begin(), history->steps()[*step].query);
           }
           return TraceSearches(workspace, line);
         });
}

void PutFirstAmongRecent(Preferences& preferences, const RecentLibrary& library) {
  std::vector<RecentLibrary>& recent = preferences.recent;
  if (!recent.empty() && recent.front() == library) return;
  std::erase_if(recent, [&](const RecentLibrary& old) { return old.folder == library.folder; });
  recent.insert(recent.begin(), library);
  recent.resize(std::min(recent.size(), kMostRecent));
}

void RefreshLibrary(App& app) {
  LibraryState& library = app.library();
  if (!library.indexing) library.settled_specimens = library.revision.specimens;
  Derive(app, library.catalog, app.lookups, std::tuple(library.revision, library.catalog_changes),
         ReadCatalog);
  ShowNextListing(app);
  RefreshSlides(app);
  // What follows asks only about the fields and concepts that the catalog lists.
  if (library.catalog.pending() || !library.catalog.arrived()) return;
  PutFirstAmongRecent(app.state.preferences, {library.folder, library.catalog->title});
  RefreshGrid(app);
  RefreshAnnotations(app);
  if (library.session.stage == Stage::kWorkbench) RefreshWorkbench(app);
  RefreshTriage(app);
  RefreshOverlay(app);
  if (library.session.browsing()) RefreshSurroundings(app);
  if (library.session.stage == Stage::kMap) {
    RefreshMap(app);
  } else {
    app.mapping.request_stop();
  }
  Derive(app, library.session_saved, app.edits, library.session,
         [session = library.session](Workspace& workspace) {
           WriteSession(workspace.library(), session);
           return true;
         });
}

}  // namespace

void Refresh(App& app) {
  WindowState& state = app.state;
  if (state.library) RefreshLibrary(app);
  if (state.dialog == Dialog::kChooser) {
    state.chooser.listing.Want(app.chores, std::tuple(state.chooser.folder, state.dialogs_opened),
                               [folder = state.chooser.folder,
                                roots = state.library ? state.library->catalog->roots
                                                      : std::vector<std::filesystem::path>()] {
                                 return ListFolder(folder, roots);
                               });
  }
  app.preferences_saved.Want(app.edits, state.preferences,
                             [folder = app.user_folder, preferences = state.preferences] {
                               WritePreferences(folder, preferences);
                               return true;
                             });
}

}  // namespace akin
