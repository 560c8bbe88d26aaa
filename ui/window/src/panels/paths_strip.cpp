#include "actions/search_actions.h"
#include "actions/view_actions.h"
#include "app/words.h"
#include "panels/panels.h"
#include "widgets/images.h"
#include "widgets/panes.h"

namespace akin {
namespace {

constexpr float kThumbnailSide = 56;

void DrawFollowedField(Ui& ui) {
  const LibraryState& library = ui.library();
  const std::vector<FollowedField>& followed = library.thoughts->followed;
  if (followed.empty()) return;
  const auto sentence = [](const FollowedField& field) {
    return field.field + " is " + field.value + " in " + Percent(field.share) +
           " of the top results, against " + Percent(field.expected) + " overall";
  };
  const FollowedField& first = followed.front();
  const std::string text =
      "Results follow " + first.field + ": " + Percent(first.share) + " " + first.value +
      (followed.size() > 1 ? " (+" + WithCommas(followed.size() - 1) + ")" : "");
  ImGui::SameLine();
  const Control notice{.icon = kIconInfo,
                       .label = text,
                       .hint = "The results share a field's value more than chance would have it",
                       .trailing = kIconExpand,
                       .widest = ImGui::GetContentRegionAvail().x};
  SameLineRight(ButtonWidth(notice));
  Menu(ui, notice, [&] {
    for (const FollowedField& field : followed) {
      Paragraph(ui, sentence(field) + '.', {Tone::kDim, Face::kSmall});
      if (MenuItem(ui, {kIconMinus, "Ignore " + field.field})) {
        Query query = library.query;
        query.ignore.push_back(field.field);
        ui.Emit(SetQuery{query});
      }
      ImGui::Separator();
    }
    Paragraph(ui, "For a label that is the aim. For a scanner or a date it is a bias.",
              {Tone::kDim, Face::kSmall});
  });
}

void DrawPath(Ui& ui, const PathNotTaken& path, std::size_t shown) {
  const ScopedId id(path.title);
  const float width = shown * Px(kThumbnailSide + 4) - Px(4);
  ImGui::BeginGroup();
  if (ImGui::InvisibleButton("follow", {width, Px(18)})) ui.Emit(SetQuery{path.query});
  TextIn(ui, LastItem(), path.title,
         {ImGui::IsItemHovered() ? Tone::kAccent : Tone::kText, Face::kSmall});
  Hint(ui, path.title + "\nClick to follow this path");
  for (std::size_t i = 0; i < ImMin(shown, path.results.size()); ++i) {
    const Result& image = path.results[i];
    if (i > 0) ImGui::SameLine(0, Px(4));
    const bool pressed = Thumbnail(ui, "path", image, Px(kThumbnailSide), "Click to find its like");
    if (!ImGui::IsItemHovered()) continue;
    if (!MarkBadges(ui, LastItem(), image, pressed) && pressed) ui.Emit(SearchLike{image.name});
  }
  ImGui::EndGroup();
}

void DrawPaths(Ui& ui) {
  const Derived<SecondThoughts>& thoughts = ui.library().thoughts;
  const std::vector<PathNotTaken>& paths = thoughts->paths;
  if (paths.empty()) {
    return Paragraph(ui,
                     !thoughts.error().empty()
                         ? thoughts.error()
                         : "Once you mark results or move a slider, what that "
                           "pushes out of sight shows up here.",
                     {Tone::kDim, Face::kSmall});
  }
  const float each = (ImGui::GetContentRegionAvail().x + Px(16)) / paths.size() - Px(16);
  const auto shown = static_cast<std::size_t>(
      ImClamp((each + Px(4)) / Px(kThumbnailSide + 4), 1.0F, static_cast<float>(kImagesPerPath)));
  for (const PathNotTaken& path : paths) {
    if (&path != paths.data()) ImGui::SameLine(0, Px(16));
    DrawPath(ui, path, shown);
  }
}

}  // namespace

void DrawPathsNotTaken(Ui& ui, ImRect& area) {
  if (!ui.library().listing->ranked()) return;
  const bool open = ui.looks().paths && area.GetHeight() > Px(380);
  const ImRect box = CutBottom(area, Px(open ? 62 + kThumbnailSide : 34));
  Rule(CutBottom(area, 1));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, Px(4, 2));
  Pane("paths", box, {Tone::kPane, {14, 3}}, [&] {
    ImGui::SetCursorPosX(Px(6));
    if (Button(ui, {open ? kIconExpand : kIconForward, "Paths not taken",
                    "What this search hides from you. Click to fold or unfold"})) {
      ui.Emit(ToggleLook{&Looks::paths});
    }
    DrawFollowedField(ui);
    if (open) DrawPaths(ui);
  });
  ImGui::PopStyleVar();
}

}  // namespace akin
