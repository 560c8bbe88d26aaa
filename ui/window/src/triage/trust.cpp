#include <algorithm>
#include <cmath>

#include "app/words.h"
#include "triage/widgets.h"

namespace akin {
namespace {

using Place = std::array<float, 3>;

void DrawPlot(Ui& ui, const TrustView& view, ImVec2 size) {
  ImGui::InvisibleButton("plot", size);
  const ImRect box = LastItem();
  ui.Note(WithCommas(view.points.size()), box, "trust plot");
  float& turn = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID("turn"), 0.5F);
  if (ImGui::IsItemActive()) turn += ImGui::GetIO().MouseDelta.x / Px(80);

  // Everything lies on one side of the image, so the view turns about the middle of it all.
  const Prediction& prediction = view.prediction;
  ImRect extent({0, 0}, {0, 0});
  float lowest = 0;
  float highest = 0;
  for (const auto& [witness, place] : view.points) {
    extent.Add(ImVec2(place[0], place[1]));
    lowest = ImMin(lowest, place[2]);
    highest = ImMax(highest, place[2]);
  }
  const float radius = std::sqrt(ImLengthSqr(extent.GetSize())) / 2 + 1e-6F;
  const float scale =
      0.48F * ImMin(size.x / radius, size.y / (0.4F * radius + 0.3F * (highest - lowest)));
  const auto project = [&](const Place& place) {
    const ImVec2 flat =
        ImRotate(ImVec2(place[0], place[1]) - extent.GetCenter(), std::cos(turn), std::sin(turn));
    return box.GetCenter() +
           ImVec2(flat.x, -0.5F * flat.y - 0.87F * (place[2] - (lowest + highest) / 3)) * scale;
  };
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  const ImVec2 floor[] = {
      project({extent.Min.x, extent.Min.y, 0}), project({extent.Min.x, extent.Max.y, 0}),
      project({extent.Max.x, extent.Max.y, 0}), project({extent.Max.x, extent.Min.y, 0})};
  draw.AddConvexPolyFilled(floor, 4, Colour(Tone::kControl, 0.6F));
  const ImVec2 origin = project({});
  std::string hint = "The image, where the two lines meet, and the examples near it. Drag to turn";
  for (const auto& [witness, place] : view.points) {
    const bool own = witness.label == prediction.label;
    const auto& nearest = own ? prediction.own : prediction.other;
    const bool measured = nearest && nearest->specimen == witness.specimen;
    const Tone tone = own ? Tone::kAccent : Tone::kUnlike;
    const ImVec2 at = project(place);
    draw.AddLine(measured ? origin : project({place[0], place[1], 0}), at,
                 Colour(tone, measured ? 1 : 0.25F), Px(measured ? 2 : 1));
    draw.AddCircleFilled(at, Px(measured ? 5 : 3), Colour(tone));
    if (ImLengthSqr(at - ImGui::GetMousePos()) < Px(5) * Px(5)) {
      hint = FileNameOf(witness.name) + ": " + witness.label + ", " + Decimal(witness.distance, 2) +
             " away";
    }
  }
  draw.AddCircleFilled(origin, Px(6), Colour(Tone::kText));
  Hint(ui, hint);
}

}  // namespace

void DrawTrust(Ui& ui, const TrustView& view) {
  const Prediction& prediction = view.prediction;
  const float width = ImGui::GetContentRegionAvail().x;
  const float side = ImMin(Px(120), ImFloor(width * 0.3F));
  Heading(ui, "The nearest of " + prediction.label + ", and of any other");
  for (const auto& witness : {prediction.own, prediction.other}) {
    if (!witness) continue;
    DrawWitness(ui, *witness, side);
    ImGui::SameLine();
  }
  ImGui::BeginGroup();
  Text(ui, Decimal(prediction.trust_score, 2), {Tone::kText, Face::kTitle});
  Text(ui, "Trust score", {Tone::kDim, Face::kSmall});
  Hint(ui, "The second distance over the first: above 1, the neighbours agree");
  Text(ui, Percent(prediction.probability) + " ± " + Decimal(100 * prediction.spread, 0),
       {Tone::kText, Face::kTitle});
  Text(ui, "Probability", {Tone::kDim, Face::kSmall});
  Hint(ui, "The head's own, with its spread under dropout");
  ImGui::EndGroup();
  DrawPlot(ui, view,
           {width, ImFloor(ImClamp(ImGui::GetContentRegionAvail().y - Px(8), width * 0.4F,
                                   width * 0.62F))});
}

}  // namespace akin
