#include <algorithm>
#include <cmath>

#include "actions/concept_actions.h"
#include "actions/search_actions.h"
#include "app/words.h"
#include "panels/commands.h"
#include "panels/panels.h"
#include "widgets/images.h"
#include "widgets/panes.h"

namespace akin {
namespace {

constexpr float kEndSide = 40;

const ConceptReport* ReportOn(const LibraryState& library, const ConceptSummary& summary) {
  if (library.session.stage == Stage::kWorkbench &&
      library.workbench.report->summary.id == summary.id) {
    return &*library.workbench.report;
  }
  const std::vector<ConceptReport>& reports = *library.concept_reports;
  const auto found = std::ranges::find(
      reports, summary.id, [](const ConceptReport& report) { return report.summary.id; });
  return found == reports.end() ? nullptr : &*found;
}

// In twentieths, with a wider notch at rest.
double Notched(float position) {
  return std::abs(position) < 0.07F ? 0 : std::round(position * 20) / 20;
}

// A click on it sends the slider all the way there.
void DrawEnd(Ui& ui, const ConceptSummary& summary, const ConceptReport* report, bool most) {
  const float side = Px(kEndSide);
  if (report == nullptr || report->most.empty()) return ImGui::Dummy({side, side});
  const std::string hint = most                       ? "The most " + summary.name
                           : summary.opposite.empty() ? "The least " + summary.name
                                                      : "The most " + summary.opposite;
  if (Thumbnail(ui, most ? "most" : "least", (most ? report->most : report->least).front(), side,
                hint)) {
    ui.Emit(MoveSlider{summary.name, most ? 1.0 : -1.0});
  }
}

void DrawNames(Ui& ui, const ConceptSummary& summary, const ConceptReport* report,
               double strength) {
  if (ImGui::InvisibleButton("name", {ImGui::GetContentRegionAvail().x, Px(20)}))
    ui.Emit(OpenWorkbench{summary.name});
  ImRect line = LastItem();
  const Tone tone = ImGui::IsItemHovered() ? Tone::kAccent : Tone::kText;
  Hint(ui, (report != nullptr ? report->quality.verdict + "\n" : "") + "Click to teach it more.");
  if (report != nullptr && !report->quality.reliable) {
    IconAt(CutRight(line, Px(18)).GetCenter(), kIconWarning, Colour(Tone::kUnlike), 15);
    ui.Note(summary.name, line, "weak");
  }
  if (!summary.opposite.empty()) {
    TextIn(ui, CutLeft(line, line.GetWidth() / 2), summary.opposite, {tone});
    return TextIn(ui, line, summary.name, {.tone = tone, .align = 1});
  }
  if (strength != 0) {
    TextIn(ui, CutRight(line, Px(40)), (strength > 0 ? "+" : "−") + Decimal(std::abs(strength), 2),
           {Tone::kDim, Face::kSmall, 1});
  }
  TextIn(ui, line, summary.name, {tone});
}

void DrawSlider(Ui& ui, const ConceptSummary& summary) {
  const LibraryState& library = ui.library();
  const ScopedId id(static_cast<std::size_t>(summary.id));
  const ConceptReport* report = ReportOn(library, summary);
  const auto found = library.query.concepts.find(summary.name);
  const double strength = found == library.query.concepts.end() ? 0 : found->second;
  const float width = ImGui::GetContentRegionAvail().x - 2 * (Px(kEndSide) + Px(4));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, Px(4, 0));
  DrawNames(ui, summary, report, strength);
  DrawEnd(ui, summary, report, /*most=*/false);
  ImGui::SameLine();
  ImGui::BeginGroup();
  ImGui::Dummy({0, ImFloor((Px(kEndSide) - ImGui::GetFrameHeight()) / 2)});
  if (summary.positives + summary.negatives == 0) {
    TextBeside(ui, " No examples yet", {Tone::kDim, Face::kSmall}, width);
  } else if (const auto move =
                 Slider(ui, summary.name, width, static_cast<float>(strength), -1, 1, 0)) {
    if (move->released || Notched(move->value) != strength) {
      ui.Emit(MoveSlider{summary.name, Notched(move->value), move->released});
    }
  } else if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
    ui.Emit(MoveSlider{summary.name, 0});
  }
  ImGui::EndGroup();
  ImGui::SameLine();
  DrawEnd(ui, summary, report, /*most=*/true);
  ImGui::PopStyleVar();
  ImGui::Dummy(Px(0, 1));
}

}  // namespace

void DrawSliders(Ui& ui) {
  const std::vector<ConceptSummary>& concepts = ui.library().catalog->concepts;
  Heading(ui, "Concepts");
  const Control add = Describe(KeyCommand::kNewConcept, {.label = "New"});
  SameLineRight(ButtonWidth(add));
  CommandButton(ui, KeyCommand::kNewConcept, add);
  if (concepts.empty()) {
    Paragraph(ui, "Teach a quality, such as “granular”, and it becomes a slider.",
              {Tone::kDim, Face::kSmall});
  }
  for (const ConceptSummary& summary : concepts) DrawSlider(ui, summary);
}

}  // namespace akin
