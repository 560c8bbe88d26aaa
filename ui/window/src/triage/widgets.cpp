#include "triage/widgets.h"

#include <algorithm>

#include "actions/view_actions.h"
#include "app/words.h"
#include "triage/hooks.h"

namespace akin {

bool NeedClassifier(Ui& ui) {
  const TriageState& triage = TriageOf(ui.library());
  if (triage.Chosen() == nullptr && triage.classifiers.arrived() &&
      EmptyState(ui, kIconConcept, "No classifier yet",
                 "Label a few images of each class, and train one on them.",
                 {.label = "Train one"})) {
    Choose(ui, &TriageChoices::page, TriagePage::kTrain);
  }
  return triage.Chosen() != nullptr;
}

void DrawRows(Ui& ui, const std::vector<std::vector<std::string>>& rows, float column_points) {
  const float room = ImGui::GetContentRegionAvail().x;
  const float column = ImMin(Px(column_points), room / (rows[0].size() + 1));
  const float width = ImMin(room, column * (rows[0].size() - 1) + Px(220));
  for (const auto& cells : rows) {
    const bool header = &cells == rows.data();
    ImGui::Dummy({width, Px(20)});
    ImRect row = LastItem();
    if (header) Rule({row.GetBL(), row.Max + ImVec2(0, 1)});
    TextStyle style{header ? Tone::kDim : Tone::kText, header ? Face::kSmall : Face::kBody, 1};
    for (std::size_t i = cells.size() - 1; i > 0; --i)
      TextIn(ui, CutRight(row, column), cells[i], style);
    style.align = 0;
    TextIn(ui, row, cells[0], style);
  }
}

std::optional<std::size_t> NumberedChoices(Ui& ui, const std::vector<std::string>& choices,
                                           std::string_view marked) {
  constexpr std::size_t kKeys = 9;
  const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
  std::optional<std::size_t> chosen;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    const ScopedId id(i);
    const std::string label = i < kKeys ? std::to_string(i + 1) + "  " + choices[i] : choices[i];
    const Control control{.label = label,
                          .emphasis = Emphasis::kFilled,
                          .on = choices[i] == marked,
                          .widest = Px(260)};
    if (i > 0 && LastItem().Max.x + Px(6) + ButtonWidth(control) <= right)
      ImGui::SameLine(0, Px(6));
    const bool key =
        i < kKeys && ui.keys_free && ImGui::IsKeyChordPressed(ImGuiKey_1 + static_cast<int>(i));
    if (Button(ui, control) || key) chosen = i;
  }
  return chosen;
}

void DrawFinding(Ui& ui, const ConceptFinding& finding, std::string_view note, Tone tone) {
  const ScopedId id(finding.name);
  const float side = Px(ImGui::GetContentRegionAvail().x > Px(300) ? 48 : 36);
  const float room = ImGui::GetContentRegionAvail().x;
  const float width = ImMax(room - 3 * (side + Px(2)), room / 3);
  ImGui::Dummy({width, side});
  ImRect words = LastItem();
  Hint(ui, finding.name + ": " + Decimal(finding.score, 2) + "\nBeside it, its nearest prototypes");
  words.Expand({0, (Px(36) - side) / 2});
  TextIn(ui, CutTop(words, Px(20)), finding.name);
  TextIn(ui, words, note, {tone, Face::kSmall});
  for (std::size_t i = 0; i < finding.neighbours.size(); ++i) {
    const StoredExample& example = *finding.neighbours[i];
    const ScopedId place(i);
    ImGui::SameLine(0, Px(2));
    if (InSitting(ui.library())) {  // A thumbnail tells its file's name, which may tell its class.
      ImGui::Dummy({side, side});
      DrawImage(ui,
                {.image = example.image,
                 .specimen = example.specimen,
                 .crop = example.region,
                 .jpeg = example.picture},
                LastItem());
      continue;
    }
    Thumbnail(ui, "prototype",
              {example.specimen.value_or(SpecimenId{}), example.image, 0, example.region}, side,
              finding.name, example.picture);
  }
}

void DrawExplanation(Ui& ui, const Explanation& explanation) {
  if (explanation.concepts.empty()) {
    return Paragraph(ui, "Teach a concept (T), and it is explained in those words.",
                     {Tone::kDim, Face::kSmall});
  }
  const bool doubted = std::ranges::any_of(explanation.concepts, &ConceptFinding::disagrees);
  Paragraph(ui, explanation.sentence, {doubted ? Tone::kUnlike : Tone::kText});
  for (const ConceptFinding& finding : explanation.concepts) {
    if (!finding.present && !finding.disagrees) continue;
    std::string note = finding.present ? "present" : "absent";
    if (finding.usual) note += " · " + Percent(*finding.usual) + " of the class";
    DrawFinding(ui, finding, note, finding.disagrees ? Tone::kUnlike : Tone::kAccent);
  }
}

void DrawWitness(Ui& ui, const Witness& witness, float side) {
  const Result image{witness.specimen, witness.name};
  ImGui::BeginGroup();
  if (Thumbnail(ui, "witness", image, side, witness.label)) ui.Emit(ViewImage{image});
  Text(ui, witness.label, {Tone::kText, Face::kSmall}, side);
  Text(ui, Decimal(witness.distance, 2) + " away", {Tone::kDim, Face::kSmall}, side);
  ImGui::EndGroup();
}

}  // namespace akin
