#include "actions/view_actions.h"

#include "actions/concept_actions.h"
#include "app/app.h"
#include "triage/state.h"

namespace akin {
namespace {

constexpr std::size_t kMostCompared = 4;

void SetViewer(LibraryState& library, std::vector<Result> pinned, bool follows_cursor) {
  library.viewer = {.pinned = std::move(pinned),
                    .follows_cursor = follows_cursor,
                    .opening = library.viewer.opening + 1};
  library.pointed.reset();
}

void CloseViewer(LibraryState& library) { SetViewer(library, {}, /*follows_cursor=*/false); }

void PutCursorOn(LibraryState& library, SpecimenId specimen) {
  GridSelection& selection = library.selection;
  selection.gathering() ? selection.MoveCursor(specimen) : selection.Only(specimen);
}

}  // namespace

void ShowStage::ApplyTo(App& app) const {
  LibraryState& library = app.library();
  CloseViewer(library);
  WorkSession& session = library.session;
  if (stage == Stage::kWorkbench && !library.catalog->FindConcept(session.taught_concept)) {
    if (library.catalog->concepts.empty()) return app.Show(Dialog::kNewConcept);
    return OpenWorkbench{library.catalog->concepts.back().name}.ApplyTo(app);
  }
  session.stage = stage;
}

void ViewImage::ApplyTo(App& app) const {
  LibraryState& library = app.library();
  if (library.session.browsing() && library.listing->PositionOf(image.specimen)) {
    PutCursorOn(library, image.specimen);
    SetViewer(library, {}, /*follows_cursor=*/true);
  } else {
    SetViewer(library, {image}, /*follows_cursor=*/false);
  }
}

void ToggleViewer::ApplyTo(App& app) const {
  LibraryState& library = app.library();
  const auto specimen = library.FocusedSpecimen();
  if (library.viewer.open()) {
    CloseViewer(library);
  } else if (library.session.stage == Stage::kWorkbench) {
    if (!library.workbench.queue.empty()) ViewImage{library.workbench.queue.front()}.ApplyTo(app);
  } else if (library.session.stage == Stage::kTriage) {
    const std::vector<Prediction>& queue = TriageOf(library).review.queue;
    if (!queue.empty()) ViewImage{{queue.front().specimen, queue.front().name}}.ApplyTo(app);
  } else if (specimen) {
    ViewImage{library.listing->ResultOf(*specimen)}.ApplyTo(app);
  } else if (!library.query.image.empty()) {
    ViewImage{{.name = library.query.image}}.ApplyTo(app);
  }
}

void CompareImages::ApplyTo(App& app) const {
  LibraryState& library = app.library();
  const std::vector<SpecimenId> selected = library.selection.InOrder(*library.listing);
  const auto single = selected.empty() ? library.pointed : selected.front();
  if (selected.size() > 1 && selected.size() <= kMostCompared) {
    SetViewer(library, library.selection.Results(*library.listing), /*follows_cursor=*/false);
  } else if (selected.size() <= 1 && single && !library.query.image.empty() &&
             library.listing->PositionOf(*single)) {
    library.selection.Only(*single);
    SetViewer(library, {{.name = library.query.image}}, /*follows_cursor=*/true);
  } else {
    app.Tell("To compare, select two to four images, or one result to set beside the query");
  }
}

void BackOut::ApplyTo(App& app) const {
  LibraryState& library = app.library();
  if (library.viewer.open()) {
    CloseViewer(library);
  } else if (!library.session.browsing()) {
    library.session.stage = Stage::kGrid;
  } else if (!library.selection.empty() || library.selection.cursor()) {
    library.selection = {};
  } else if (library.liked_only) {
    library.liked_only = false;
  } else if (library.lasso) {
    library.lasso.reset();
  } else {
    app.state.notices.clear();
  }
}

void UseTool::ApplyTo(App& app) const {
  app.library().viewer.drawing = tool != Tool::kHand;
  if (tool != Tool::kHand) app.library().brush = tool == Tool::kBrush;
}

void ShowField::ApplyTo(App& app) const {
  app.library().session.shown_field = field;
  app.library().session.map_concept.clear();
}

void ColourMapByConcept::ApplyTo(App& app) const {
  app.library().session.map_concept = concept_name;
}

void SetLooks::ApplyTo(App& app) const { app.state.preferences.looks = WithinLimits(looks); }

void ToggleLook::ApplyTo(App& app) const {
  bool& value = app.state.preferences.looks.*look;
  value = !value;
}

void ScaleLook::ApplyTo(App& app) const {
  Looks looks = app.state.preferences.looks;
  looks.*look *= factor;
  SetLooks{looks}.ApplyTo(app);
}

void ShowDialog::ApplyTo(App& app) const {
  if (dialog == Dialog::kLabel && app.library().selection.empty()) {
    return app.Tell("Select the images to label first");
  }
  app.state.dialog_concept = concept_name;
  app.Show(dialog);
}

void DismissNotice::ApplyTo(App& app) const {
  std::erase_if(app.state.notices, [this](const Notice& notice) { return notice.id == id; });
}

}  // namespace akin
