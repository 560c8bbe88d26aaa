#include <implot.h>

#include "actions/concept_actions.h"
#include "app/words.h"
#include "panels/workbench_panel.h"
#include "widgets/images.h"
#include "widgets/panes.h"

namespace akin {
namespace {

void DrawFigure(Ui& ui, const char* name, const std::string& value, const char* meaning,
                Tone tone) {
  ImGui::BeginGroup();
  const float width = ImFloor((ImGui::GetWindowWidth() - Px(48)) / 3);
  Text(ui, value, {tone, Face::kTitle}, width);
  Text(ui, name, {Tone::kDim, Face::kSmall}, width);
  ImGui::EndGroup();
  Hint(ui, meaning);
}

void DrawFigures(Ui& ui, const ConceptQuality& quality) {
  const auto figure = [](const std::optional<double>& value) {
    return value ? Decimal(*value, 2) : "–";
  };
  DrawFigure(ui, "AUROC", figure(quality.auroc),
             "How well it sorts examples that it has not seen: 0.5 is chance, and 1 is perfect",
             Tone::kAccent);
  ImGui::SameLine();
  DrawFigure(ui, "Stability", figure(quality.stability),
             "How little its direction changes when examples are left out: 1 is not at all",
             Tone::kText);
  ImGui::SameLine();
  DrawFigure(ui, "By chance",
             !quality.p_value          ? "–"
             : *quality.p_value < 0.01 ? "<1%"
                                       : Percent(*quality.p_value),
             "The share of random sets of images that separate as well as your examples do",
             Tone::kText);
}

void DrawCurve(Ui& ui, const std::vector<CurvePoint>& curve, float height) {
  std::vector<double> examples;
  std::vector<double> auroc;
  std::vector<double> stability;
  for (const CurvePoint& point : curve) {
    examples.push_back(static_cast<double>(point.examples));
    auroc.push_back(point.auroc);
    stability.push_back(point.stability);
  }
  const ScopedFont font(Face::kSmall);
  ImPlot::PushStyleVar(ImPlotStyleVar_PlotPadding, Px(2, 8));
  for (const ImPlotCol part : {ImPlotCol_FrameBg, ImPlotCol_PlotBg, ImPlotCol_PlotBorder}) {
    ImPlot::PushStyleColor(part, ImU32{0});
  }
  ImPlot::PushStyleColor(ImPlotCol_AxisText, Colour(Tone::kDim));
  if (ImPlot::BeginPlot("curve", {-1, height}, ImPlotFlags_CanvasOnly | ImPlotFlags_NoInputs)) {
    ImPlot::SetupAxes("examples", nullptr,
                      ImPlotAxisFlags_NoGridLines | ImPlotAxisFlags_NoTickMarks,
                      ImPlotAxisFlags_NoTickMarks);
    const double most =
        10 * ImFloor(static_cast<float>(curve.empty() ? 1 : examples.back() / 10 + 1));
    ImPlot::SetupAxesLimits(0, most * 1.04, 0.22, 1.03, ImPlotCond_Always);
    ImPlot::SetupAxisTicks(ImAxis_X1, 0, most, 3);
    ImPlot::SetupAxisTicks(ImAxis_Y1, 0.25, 1, 4);
    const int count = static_cast<int>(curve.size());
    ImPlot::SetNextLineStyle(ImColor(Colour(Tone::kDim)), Px(1));
    ImPlot::PlotLine("stability", examples.data(), stability.data(), count);
    ImPlot::SetNextLineStyle(ImColor(Colour(Tone::kAccent)), Px(2));
    ImPlot::SetNextMarkerStyle(ImPlotMarker_Circle, Px(2));
    ImPlot::PlotLine("AUROC", examples.data(), auroc.data(), count);
    ImPlot::EndPlot();
    ui.Note(WithCommas(curve.size()), LastItem(), "curve");
  }
  ImPlot::PopStyleColor(4);
  ImPlot::PopStyleVar();
}

void DrawEnd(Ui& ui, const std::string& title, const std::vector<Result>& images) {
  if (images.empty()) return;
  const ScopedId id(title);
  Heading(ui, title);
  const std::size_t count = ImMin<std::size_t>(images.size(), 4);
  const float side = ImFloor((ImGui::GetContentRegionAvail().x - 3 * Px(4)) / 4);
  for (std::size_t i = 0; i < count; ++i) {
    if (i > 0) ImGui::SameLine(0, Px(4));
    const bool pressed = Thumbnail(ui, "end", images[i], side);
    if (!ImGui::IsItemHovered()) continue;
    const ImRect box = LastItem();
    const bool yes =
        Badge(ui, box.GetBL() + Px(14, -14), kIconCheck, Tone::kAccent, "Teach as yes");
    const bool no = Badge(ui, box.Max - Px(14, 14), kIconClose, Tone::kUnlike, "Teach as no");
    if (!pressed || !(yes || no)) continue;
    Lesson lesson{ui.library().session.taught_concept};
    (yes ? lesson.positive : lesson.negative).push_back({images[i].name});
    ui.Emit(TeachConcept{lesson});
  }
}

}  // namespace

void DrawConceptQuality(Ui& ui) {
  const Derived<ConceptReport>& report = ui.library().workbench.report;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, Px(6, 4));
  if (!report.error().empty()) {
    Paragraph(ui, report.error(), {Tone::kError});
  } else if (report.arrived()) {
    const ConceptQuality& quality = report->quality;
    const ConceptSummary& summary = report->summary;
    ImGui::Dummy(Px(0, 3));
    // A fixed height, so that the figures hold still while the sentence changes.
    const float below = ImGui::GetCursorPosY() + Px(68);
    Paragraph(ui, quality.verdict, {quality.reliable ? Tone::kAccent : Tone::kUnlike});
    ImGui::SetCursorPosY(ImMax(below, ImGui::GetCursorPosY()));
    DrawFigures(ui, quality);
    DrawCurve(ui, quality.curve, ImClamp(ImGui::GetWindowHeight() * 0.3F, Px(120), Px(280)));
    Paragraph(ui, "You are asked the hard cases, so it sorts the rest better than this suggests.",
              {Tone::kDim, Face::kSmall});
    DrawEnd(ui, "The most " + summary.name, report->most);
    DrawEnd(ui,
            summary.opposite.empty() ? "The least " + summary.name : "The most " + summary.opposite,
            report->least);
  }
  ImGui::PopStyleVar();
}

}  // namespace akin
