#include "actions/edit_actions.h"

#include <algorithm>

#include "actions/search_actions.h"
#include "app/app.h"
#include "retrieval/base/text.h"
#include "retrieval/store/columns.h"

namespace akin {
namespace {

// Waits for the edits under way, since the last of them may be the one that is meant.
void AfterEdits(App& app, const Reply& then) {
  if (!app.edits.busy()) return then();
  app.Run(app.edits, "", [then](Workspace&) { return then; });
}

}  // namespace

void RememberEdit(App& app, std::string what, const Edit& edit) {
  const auto trade = [&app, id = edit.id](auto* change, const char* verb) {
    return [&app, id, change, verb] {
      app.Run(app.edits, "Saving", [&app, id, change, verb](Workspace& workspace) -> Reply {
        return [&app, verb, count = change(workspace.library(), id)] {
          app.Tell(verb + CountOf(count, "value"));
        };
      });
    };
  };
  app.Remember({std::move(what), trade(UndoEdit, "Put back "), trade(RedoEdit, "Set again ")});
}

void LabelSelection::ApplyTo(App& app) const {
  LibraryState& library = app.library();
  if (library.selection.empty()) return;
  library.last_label = {field, value};
  app.Run(app.edits, "Saving",
          [&app, field = field, value = value,
           specimens = library.selection.InOrder(*library.listing)](Workspace& workspace) -> Reply {
            std::string name = FindField(workspace.library(), field).value_or(field);
            FieldChange change{field};
            for (const SpecimenId specimen : specimens) change.values.emplace_back(specimen, value);
            const Edit edit = ApplyEdit(workspace.library(), "window", {&change, 1});
            name = FindField(workspace.library(), name).value_or(name);  // It may be new.
            const std::string images = CountOf(specimens.size(), "image");
            return [=, &app] {
              if (edit.changed > 0) RememberEdit(app, "set " + name + " on " + images, edit);
              app.library().session.shown_field = name;
              app.Tell(value.empty() ? "Cleared " + name + " on " + images
                                     : "Set " + name + " to “" + value + "” on " + images,
                       /*offers_undo=*/edit.changed > 0);
            };
          });
}

void RepeatLabel::ApplyTo(App& app) const {
  if (const auto last = app.library().last_label) {
    LabelSelection{last->first, last->second}.ApplyTo(app);
  }
}

void UndoLast::ApplyTo(App& app) const {
  AfterEdits(app, [&app] {
    LibraryState& library = app.library();
    std::erase_if(app.state.notices, [](const Notice& notice) { return !notice.is_error; });
    if (!library.done.empty()) {
      library.undone.push_back(std::move(library.done.back()));
      library.done.pop_back();
      return library.undone.back().undo();
    }
    // The searches of an earlier sitting are still in the history.
    std::vector<Undoable> undone = std::move(library.undone);
    WalkHistory{.forward = false}.ApplyTo(app);
    for (Undoable& step : std::exchange(library.done, {})) {
      undone.push_back({step.what, step.redo, step.undo});
    }
    library.undone = std::move(undone);
  });
}

void RedoLast::ApplyTo(App& app) const {
  AfterEdits(app, [&app] {
    LibraryState& library = app.library();
    if (library.undone.empty()) return;
    library.done.push_back(std::move(library.undone.back()));
    library.undone.pop_back();
    library.done.back().redo();
  });
}

}  // namespace akin
