#include "triage/tidy_actions.h"

#include <algorithm>
#include <tuple>

#include "actions/edit_actions.h"
#include "app/derive.h"
#include "retrieval/base/text.h"
#include "triage/state.h"

namespace akin {
namespace {

CopiesReview Review(Workspace& workspace, const std::vector<DuplicateGroup>& found,
                    const CopyChoices& choices) {
  CopiesReview review{.hidden = ListHidden(workspace)};
  for (DuplicateGroup group : found) {
    std::erase_if(group.images, [&](const Duplicate& image) {
      return choices.spared.contains(image.specimen) ||
             std::ranges::binary_search(review.hidden, image.specimen, {}, &HiddenCopy::specimen);
    });
    if (group.images.size() < 2) continue;
    std::ranges::stable_partition(group.images, [&](const Duplicate& image) {
      return choices.kept.contains(image.specimen);
    });
    review.extras += group.images.size() - 1;
    review.groups.push_back(std::move(group));
  }
  return review;
}

}  // namespace

void ChooseAmongCopies::ApplyTo(App& app) const { TriageOf(app).tidy.choices = choices; }

void SetHidden::ApplyTo(App& app) const {
  app.Run(app.edits, "Saving", [&app, asked = *this](Workspace& workspace) -> Reply {
    const Edit edit = (asked.hidden ? HideCopies : Unhide)(workspace, asked.copies);
    if (edit.changed == 0) return {};
    return [&app, edit, hid = asked.hidden] {
      const std::string images = CountOf(edit.changed, "image");
      RememberEdit(app, (hid ? "hide " : "bring back ") + images, edit);
      app.Tell(hid ? "Hid " + images + "; no file is deleted" : "Brought back " + images,
               /*offers_undo=*/true);
    };
  });
}

void TickClass::ApplyTo(App& app) const {
  std::set<std::string>& ticked = TriageOf(app).tidy.ticked;
  if (ticked.erase(name) == 0) ticked.insert(name);
}

void MergeTicked::ApplyTo(App& app) const {
  TriageState& triage = TriageOf(app);
  const std::vector<std::string> classes(triage.tidy.ticked.begin(), triage.tidy.ticked.end());
  triage.tidy.ticked.clear();
  const std::string field = triage.choices.field;
  if (triage.Chosen() != nullptr && triage.Chosen()->field == field && !triage.learned_fields) {
    triage.learned_fields = app.library().revision.fields;
  }
  app.Run(app.edits, "Saving",
          [=, &app, into = std::string(Trim(into))](Workspace& workspace) -> Reply {
            const Edit edit = MergeClasses(workspace, field, classes, into);
            if (edit.changed == 0) return {};
            return [=, &app] {
              const std::string what = CountOf(edit.changed, "image") + " as “" + into + "”";
              RememberEdit(app, "label " + what, edit);
              app.Tell("Labelled " + what, /*offers_undo=*/true);
            };
          });
}

void RefreshCopies(App& app) {
  const LibraryState& library = app.library();
  TidyState& tidy = TriageOf(app).tidy;
  Derive(app, tidy.found, app.mapper, library.settled_specimens,
         [stop = tidy.closing.source.get_token()](Workspace& workspace) {
           return FindDuplicates(workspace, {.with_hidden = true, .stop = stop});
         });
  if (!tidy.found.arrived()) return;
  Derive(app, tidy.review, app.lookups,
         std::tuple(tidy.found.shared(), tidy.choices, library.revision.fields),
         [found = tidy.found.shared(), choices = tidy.choices](Workspace& workspace) {
           return Review(workspace, *found, choices);
         });
}

void StopFindingCopies(App& app) {
  TidyState& tidy = TriageOf(app).tidy;
  if (!tidy.found.pending()) return;
  std::exchange(tidy.closing.source, {}).request_stop();
  tidy.found = {};
}

void RefreshMerging(App& app) {
  const LibraryState& library = app.library();
  const std::string field = TriageOf(app).choices.field;
  if (!library.catalog->HasField(field)) return;
  TidyState& tidy = TriageOf(app).tidy;
  Derive(app, tidy.classes, app.studies, std::tuple(field, library.revision.fields),
         [field](Workspace& workspace) { return GlimpseClasses(workspace, field); });
  std::erase_if(tidy.ticked, [&](const std::string& name) {
    return std::ranges::count(*tidy.classes, name, &ClassGlimpse::name) == 0;
  });
}

}  // namespace akin
