// In the details pane: why an image matched, and what it is taken for.

#include "app/words.h"
#include "triage/hooks.h"
#include "triage/widgets.h"

namespace akin {
namespace {

// Pointing at a part, on either side, leaves only that pair lit.
void Light(const std::vector<Correspondence>& parts, const Placement& left,
           const Placement& right) {
  const auto each_patch = [&](const Correspondence& part, const auto& visit) {
    for (const Rect& patch : part.query.patches) visit(left.ToScreen(patch));
    for (const Rect& patch : part.match.patches) visit(right.ToScreen(patch));
  };
  const Correspondence* pointed = nullptr;
  for (const Correspondence& part : parts) {
    each_patch(part, [&](const ImRect& box) {
      if (box.Contains(ImGui::GetMousePos())) pointed = &part;
    });
  }
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (pointed != nullptr && pointed != &parts[i]) continue;
    const ImU32 colour = ImGui::GetColorU32(CategoryColour(i + 1), 0.5F);
    each_patch(parts[i], [&](const ImRect& box) {
      ImGui::GetWindowDrawList()->AddRectFilled(ImFloor(box.Min), ImFloor(box.Max), colour);
    });
  }
}

void DrawComparison(Ui& ui, const MatchExplanation& why) {
  for (std::size_t i = 0; i < ImMin(why.query.concepts.size(), why.match.concepts.size()); ++i) {
    const ConceptFinding& query = why.query.concepts[i];
    const ConceptFinding& match = why.match.concepts[i];
    if (query.present && match.present) {
      DrawFinding(ui, match, "in both", Tone::kAccent);
    } else if (query.present || match.present) {
      DrawFinding(ui, match.present ? match : query,
                  match.present ? "only in this one" : "only in the query", Tone::kUnlike);
    }
  }
}

}  // namespace

void DrawMatchedParts(Ui& ui, const Result& match, float width) {
  const LibraryState& library = ui.library();
  const ImVec2 half = ImFloor(ImVec2(width - Px(4), width - Px(4)) / 2);
  ImGui::Dummy(half);
  const auto left = DrawImage(ui, {library.query.image}, LastItem());
  ImGui::SameLine(0, Px(4));
  ImGui::InvisibleButton("match", half);
  const auto right = DrawImage(ui, SubjectOf(match), LastItem());
  if (!left || !right) return;
  const MatchExplanation& why = *TriageOf(library).why;
  if (why.match.image == match.name && !why.query.image.empty()) {
    Light(why.parts, *left, *right);
    ui.Note(WithCommas(why.parts.size()), LastItem(), "parts");
  }
  DrawQueryRegion(*left, library.query, library.query.image);
  if (match.region) Outline(*right, *match.region);
  DrawRegion(ui, *right, match.name, library.brush);
}

void DrawWhy(Ui& ui) {
  const MatchExplanation& why = *TriageOf(ui.library()).why;
  if (why.match.image != ui.library().details->specimen.name) return;
  const bool compared = !why.query.image.empty();
  if (const auto& prediction = why.match.prediction) {
    Paragraph(ui,
              "Taken for " + prediction->label + ", with a trust of " + Percent(prediction->trust),
              {prediction->accepted ? Tone::kAccent : Tone::kUnlike, Face::kSmall});
  }
  if (why.match.concepts.empty()) return;
  compared ? DrawComparison(ui, why) : DrawExplanation(ui, why.match);
}

}  // namespace akin
