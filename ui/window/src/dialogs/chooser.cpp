#include "actions/file_actions.h"
#include "app/words.h"
#include "dialogs/dialogs.h"
#include "retrieval/base/text.h"
#include "widgets/images.h"

namespace akin {
namespace {

namespace fs = std::filesystem;
using Wants = ChooserState::Wants;

// Each folder on the way can be clicked; the first ones give way where there is no room.
void DrawWay(Ui& ui, const fs::path& folder) {
  if (Button(ui,
             {.icon = kIconUp, .hint = "Up one folder", .disabled = !folder.has_relative_path()})) {
    ui.Emit(BrowseFolder{folder.parent_path()});
  }
  std::vector<fs::path> way;
  float room = ImGui::GetContentRegionAvail().x - Px(36);
  const auto name_of = [](const fs::path& path) {
    return Printable((path.has_relative_path() ? path.filename() : path).string());
  };
  for (fs::path path = folder; !path.empty(); path = path.parent_path()) {
    room -= ButtonWidth({.label = name_of(path), .widest = Px(220)}) + Px(12);
    if (room < 0) break;
    way.insert(way.begin(), path);
    if (!path.has_relative_path()) break;
  }
  for (const fs::path& path : way) {
    const ScopedId id(path.string());
    if (path != way.front()) {
      IconAt({LastItem().Max.x + Px(6), LastItem().GetCenter().y}, kIconForward, Colour(Tone::kDim),
             14);
    }
    ImGui::SameLine(0, Px(12));
    if (Button(ui, {.label = name_of(path), .on = path == folder, .widest = Px(220)})) {
      ui.Emit(BrowseFolder{path});
    }
  }
}

void Pick(Ui& ui, DialogForm& form, int index) {
  const ChooserState& chooser = ui.state.chooser;
  const FolderEntry& entry = chooser.listing->entries[index];
  const ImGuiIO& io = ImGui::GetIO();
  const bool twice = io.MouseClickedLastCount[0] > 1;
  // The second half of a double click would land in the folder that the first has entered.
  if (entry.is_folder) return twice ? void() : ui.Emit(BrowseFolder{entry.path});
  if (twice && form.chosen.contains(index)) return ui.Emit(ChooseFiles{{entry.path}});
  const bool several = chooser.wants == Wants::kImages;
  if (several && io.KeyShift && !form.chosen.empty()) {
    for (int i = ImMin(index, form.choice); i <= ImMax(index, form.choice); ++i)
      form.chosen.insert(i);
  } else if (!several || !io.KeyCtrl) {
    form.chosen = {static_cast<std::size_t>(index)};
  } else if (form.chosen.erase(index) == 0) {
    form.chosen.insert(index);
  }
  form.choice = index;
  if (chooser.wants == Wants::kNewFile) form.first = entry.name;
}

void DrawEntries(Ui& ui, DialogForm& form) {
  const ChooserState& chooser = ui.state.chooser;
  const std::vector<FolderEntry>& entries = chooser.listing->entries;
  if (std::exchange(form.chosen_from, chooser.listing.shared()) != chooser.listing.shared()) {
    form.chosen.clear();
    ImGui::SetScrollY(0);
  }
  if (entries.empty() && chooser.listing.arrived()) Heading(ui, "  This folder is empty");
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(entries.size()), ImGui::GetFrameHeight());
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const FolderEntry& entry = entries[i];
      if (ListRow(ui, {.icon = entry.is_folder ? kIconFolder : kIconFile,
                       .label = entry.name,
                       .on = form.chosen.contains(i),
                       .disabled = !entry.is_folder && chooser.wants == Wants::kFolder})) {
        Pick(ui, form, i);
      }
    }
  }
}

void DrawLists(Ui& ui, DialogForm& form) {
  const ChooserState& chooser = ui.state.chooser;
  const FolderListing& listing = *chooser.listing;
  ImGui::Dummy(
      {ImGui::GetContentRegionAvail().x,
       ImFloor(ImClamp(ImGui::GetIO().DisplaySize.y * 0.85F - Px(250), Px(100), Px(520)))});
  ImRect area = LastItem();
  const ImVec2 below = ImGui::GetCursorScreenPos();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  Pane("places", CutLeft(area, Px(170)), {.scrolls = true}, [&] {
    for (const FolderEntry& place : listing.places) {
      const ScopedId id(place.path.string());
      if (ListRow(ui,
                  {.icon = kIconFolder, .label = place.name, .on = place.path == listing.folder})) {
        ui.Emit(BrowseFolder{place.path});
      }
    }
  });
  area.Min.x += Px(10);
  const bool previews =
      chooser.purpose == FilePurpose::kQueryImage || chooser.wants == Wants::kImages;
  ImRect preview = CutRight(area, previews ? Px(210) : 0);
  Pane("entries", area, {Tone::kPane, {4, 4}, /*scrolls=*/true}, [&] { DrawEntries(ui, form); });
  ImGui::PopStyleVar();
  if (previews && form.chosen.contains(form.choice)) {
    preview.Min.x += Px(10);
    DrawImage(ui, {listing.entries[form.choice].path.string()}, CutTop(preview, Px(200)));
  }
  ImGui::SetCursorScreenPos(below);
}

// What was typed; or else what was picked; or else the folder itself, where that will do.
std::vector<fs::path> Answer(const ChooserState& chooser, const DialogForm& form) {
  const FolderListing& listing = *chooser.listing;
  if (!form.first.empty()) return {TypedPath(listing.folder, form.first)};
  std::vector<fs::path> paths;
  paths.reserve(form.chosen.size());
  for (const std::size_t index : form.chosen) paths.push_back(listing.entries[index].path);
  const bool takes_folder = chooser.wants == Wants::kFolder || chooser.wants == Wants::kImages;
  if (paths.empty() && takes_folder && !listing.folder.empty()) paths.push_back(listing.folder);
  return paths;
}

}  // namespace

void DrawChooser(Ui& ui, DialogForm& form) {
  const ChooserState& chooser = ui.state.chooser;
  const bool saves = chooser.wants == Wants::kNewFile;
  // A typed path that led into a folder has done its work.
  const bool entered = TypedPath(chooser.listing->folder, form.first) == chooser.folder &&
                       !chooser.listing.pending() && chooser.listing.error().empty();
  if (form.fresh || (entered && !form.first.empty())) form.first = chooser.suggested_name;
  DialogTitle(ui, chooser.title);
  DrawWay(ui, chooser.listing->folder);
  DrawLists(ui, form);
  FocusFirst();
  TextBox(ui, "Path", form.first, saves ? "a name" : "or type or paste a path");
  const std::vector<fs::path> answer = Answer(chooser, form);
  const bool replaces = !answer.empty() && chooser.taken == answer.front();
  if (replaces) {
    Paragraph(ui, FileNameOf(answer.front().string()) + " exists already.", {Tone::kUnlike});
  }
  Paragraph(ui, Printable(chooser.listing.error()), {Tone::kError});
  const bool whole_folder = !answer.empty() && form.first.empty() && form.chosen.empty();
  const std::string verb = replaces ? "Replace it"
                           : whole_folder
                               ? chooser.verb + " “" + FileNameOf(answer.front().string()) + "”"
                               : chooser.verb;
  if (DialogButtons(ui, verb, !answer.empty(), /*closes=*/false)) ui.Emit(ChooseFiles{answer});
}

}  // namespace akin
