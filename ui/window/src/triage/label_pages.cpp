// Labelling in bulk, and the suspect labels.

#include <algorithm>

#include "actions/view_actions.h"
#include "app/words.h"
#include "retrieval/base/text.h"
#include "triage/widgets.h"

namespace akin {
namespace {

void DrawClusters(Ui& ui, const BulkState& bulk) {
  if (Button(ui, {kIconRefresh, "Cluster what is left"})) ui.Emit(ClusterAgain{});
  const float side = ImFloor((ImGui::GetContentRegionAvail().x - 4 * Px(3)) / 5);
  for (const auto& [size, core] : *bulk.clusters) {
    const ScopedId id(core[0].name);
    const bool chosen = !bulk.seeds.empty() && bulk.seeds[0] == core[0].name;
    Text(ui, CountOf(size, "image"),
         {chosen ? Tone::kAccent : Tone::kDim, chosen ? Face::kStrong : Face::kSmall});
    for (const Result& image : core) {
      if (&image != core.data()) ImGui::SameLine(0, Px(3));
      if (Thumbnail(ui, "core", image, side, "Click to grow this cluster")) ui.Emit(GrowFrom{core});
    }
  }
}

void DrawLabelBar(Ui& ui, const TriageState& triage, std::string& label) {
  const BulkState& bulk = triage.bulk;
  std::size_t taken = 0;
  for (std::size_t i = 0; i < bulk.page->size(); ++i) taken += bulk.Takes(i) ? 1 : 0;
  const bool entered = TextBox(ui, "class", label, "Their class", Px(200));
  if (triage.Chosen() != nullptr && triage.Chosen()->field == triage.choices.field) {
    ImGui::SameLine();
    Menu(ui, {.icon = kIconExpand, .hint = "The known classes"}, [&] {
      for (const std::string& name : triage.Chosen()->classes) {
        if (MenuItem(ui, {.label = name})) label = name;
      }
    });
  }
  ImGui::SameLine();
  const std::string words = "Label " + CountOf(taken, "image");
  if (Button(ui, {.icon = kIconLabel,
                  .label = words,
                  .emphasis = Emphasis::kPrimary,
                  .disabled = taken == 0 || Trim(label).empty()}) ||
      entered) {
    ui.Emit(LabelPage{label});
  }
  ImGui::SameLine(0, Px(12));
  TextBeside(ui, "Click the last image that belongs. Ctrl+click leaves one out.", {Tone::kDim});
}

void DrawGrown(Ui& ui, const BulkState& bulk) {
  constexpr std::size_t kColumns = 8;
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const float side = ImMax(
      Px(24), ImFloor(ImMin(room.x / kColumns, room.y / 5)) - ImGui::GetStyle().ItemSpacing.y);
  for (std::size_t i = 0; i < bulk.page->size(); ++i) {
    if (i % kColumns > 0) ImGui::SameLine(0, ImGui::GetStyle().ItemSpacing.y);
    if (Thumbnail(ui, "grown", (*bulk.page)[i], side))
      ui.Emit(TrimCluster{i, ImGui::GetIO().KeyCtrl});
    if (bulk.Takes(i)) {
      DrawSign(kIconCheck, Tone::kAccent);
    } else {
      ImGui::GetWindowDrawList()->AddRectFilled(LastItem().Min, LastItem().Max,
                                                Colour(Tone::kStage, 0.6F));
    }
  }
}

void DrawSuspect(Ui& ui, const Suspect& suspect) {
  const ScopedId id(suspect.name);
  const Result image{suspect.specimen, suspect.name};
  if (Thumbnail(ui, "suspect", image, Px(140))) ui.Emit(ViewImage{image});
  ImGui::SameLine(0, Px(14));
  ImGui::BeginGroup();
  Text(ui, "Labelled " + suspect.label, {.face = Face::kStrong}, Px(280));
  Text(ui, "The other labels make that " + Percent(suspect.probability) + " likely",
       {Tone::kDim, Face::kSmall}, Px(280));
  const std::string change = "Change to " + suspect.suggestion;
  if (Button(
          ui,
          {.icon = kIconEdit, .label = change, .emphasis = Emphasis::kFilled, .widest = Px(280)})) {
    ui.Emit(SettleSuspect{suspect.name, suspect.suggestion});
  }
  if (Button(ui, {kIconCheck, "Keep the label"})) ui.Emit(SettleSuspect{suspect.name});
  ImGui::EndGroup();
  for (const Witness& witness : suspect.neighbours) {
    ImGui::SameLine();
    DrawWitness(ui, witness, Px(104));
  }
  ImGui::Separator();
}

}  // namespace

void DrawBulkPage(Ui& ui, ImRect area, std::string& label) {
  const TriageState& triage = TriageOf(ui.library());
  const BulkState& bulk = triage.bulk;
  if (!Await(ui, bulk.clusters, "Clustering")) return;
  if (bulk.clusters->empty()) {
    EmptyState(ui, kIconCheck, "Every image has “" + triage.choices.field + "”",
               "To label by something else, choose or name another field above.");
    return;
  }
  Pane("clusters", CutLeft(area, Px(277)), {Tone::kPane, {14, 6}, /*scrolls=*/true},
       [&] { DrawClusters(ui, bulk); });
  Rule(CutLeft(area, 1));
  Bar("label", CutTop(area, Px(kBarHeight)), Tone::kStage,
      [&] { DrawLabelBar(ui, triage, label); });
  Pane("grown", area, {Tone::kStage, {10, 4}}, [&] { DrawGrown(ui, bulk); });
}

void DrawSuspectsPage(Ui& ui) {
  const TriageState& triage = TriageOf(ui.library());
  if (!ui.library().catalog->HasField(triage.choices.field)) {
    EmptyState(ui, kIconLabel, "No labels to check", "Choose a field that has some, above.");
    return;
  }
  if (!Await(ui, triage.suspects, "Checking each label against the others")) return;
  bool any = false;
  for (const Suspect& suspect : *triage.suspects) {
    if (triage.settled_suspects.contains(suspect.name)) continue;
    DrawSuspect(ui, suspect);
    any = true;
  }
  if (!any) EmptyState(ui, kIconCheck, "No label looks wrong", "");
}

}  // namespace akin
