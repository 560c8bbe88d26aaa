#include <algorithm>

#include "actions/indexing_actions.h"
#include "actions/search_actions.h"
#include "actions/view_actions.h"
#include "panels/commands.h"
#include "panels/panels.h"
#include "retrieval/base/text.h"
#include "widgets/images.h"
#include "widgets/panes.h"

namespace akin {
namespace {

struct StepPicture {
  Result image;
  std::optional<bool> like;  // Of a mark.
};

// A step about one image shows that image; any other, its words.
std::optional<StepPicture> PictureOf(const History& history, std::size_t step) {
  if (step == 0) return std::nullopt;
  const Query& now = history.steps()[step].query;
  const Query& before = history.steps()[*history.steps()[step].parent].query;
  if (now.image != before.image || now.region != before.region || now.brush != before.brush) {
    if (now.image.empty()) return std::nullopt;
    return StepPicture{{.name = now.image, .region = RegionBox(now)}};
  }
  if (now.like.size() == before.like.size() + 1)
    return StepPicture{{.name = now.like.back().image}, true};
  if (now.unlike.size() == before.unlike.size() + 1)
    return StepPicture{{.name = now.unlike.back().image}, false};
  return std::nullopt;
}

Control WordsOf(const std::string& description) {
  return {.label = description, .hint = description, .widest = Px(170)};
}

float WidthOf(const History& history, std::size_t step) {
  const float branches = history.Children(step).size() > 1 ? ImGui::GetFrameHeight() + Px(2) : 0;
  return Px(14) + branches +
         (PictureOf(history, step) ? ImGui::GetFrameHeight()
                                   : ButtonWidth(WordsOf(history.Describe(step))));
}

void DrawStep(Ui& ui, const History& history, std::size_t step) {
  const ScopedId id(step);
  const bool current = step == history.position();
  bool pressed = false;
  if (const auto picture = PictureOf(history, step)) {
    pressed = Thumbnail(ui, "step", picture->image, ImGui::GetFrameHeight(),
                        "Click to go back to this search");
    if (current) {
      ImGui::GetWindowDrawList()->AddRect(LastItem().Min, LastItem().Max, Colour(Tone::kAccent),
                                          Px(4), 0, Px(2));
    }
    if (picture->like) DrawMarkSign(*picture->like);
  } else {
    const std::string description = history.Describe(step);
    Control words = WordsOf(description);
    words.on = current;
    pressed = Button(ui, words);
  }
  if (pressed) ui.Emit(GoToStep{step});
  const std::vector<std::size_t> children = history.Children(step);
  if (children.size() < 2) return;
  ImGui::SameLine(0, Px(2));
  Menu(ui, {.icon = kIconBranch, .hint = "Other branches from here"}, [&] {
    for (const std::size_t child : children) {
      const ScopedId child_id(child);
      if (MenuItem(ui,
                   {.label = history.Describe(child), .on = child == history.steps()[step].redo})) {
        ui.Emit(GoToStep{child});
      }
    }
  });
}

// As many steps as fit round the current one.
void DrawHistory(Ui& ui) {
  const History& history = ui.library().history();
  const std::vector<std::size_t> line = history.Line();
  const auto now = std::ranges::find(line, history.position());
  CommandButton(ui, KeyCommand::kBack, {.disabled = now == line.begin()});
  ImGui::SameLine(0, 0);
  CommandButton(ui, KeyCommand::kForward, {.disabled = now + 1 == line.end()});
  ImGui::SameLine();
  float room = ImGui::GetContentRegionAvail().x - WidthOf(history, *now);
  const auto fits = [&](std::size_t step) {
    const float width = WidthOf(history, step);
    if (width > room) return false;
    room -= width;
    return true;
  };
  auto first = now;
  auto end = now + 1;
  for (bool grew = true; grew;) {
    grew = first != line.begin() && fits(first[-1]);
    first -= grew ? 1 : 0;
    if (end != line.end() && fits(*end)) {
      ++end;
      grew = true;
    }
  }
  for (auto step = first; step != end; ++step) {
    if (step != first) {
      IconAt({LastItem().Max.x + Px(7), LastItem().GetCenter().y}, kIconForward,
             Colour(Tone::kDim, 0.6F), 14);
      ImGui::SameLine(0, Px(14));
    }
    DrawStep(ui, history, *step);
  }
}

void DrawIndexing(Ui& ui, const IndexingStatus& status) {
  const float width = ImGui::GetContentRegionAvail().x - 2 * (ImGui::GetFrameHeight() + Px(4));
  ImGui::Dummy({width, ImGui::GetFrameHeight()});
  ImRect box = LastItem();
  box.Max.x -= Px(6);
  Hint(ui, status.more);
  ProgressBar(CutBottom(box, Px(4)), status.fraction, status.paused ? Tone::kDim : Tone::kAccent);
  TextIn(ui, box, (status.paused ? "Paused: " : "") + status.words, {.face = Face::kSmall});
  ImGui::SameLine();
  if (Button(ui, {.icon = status.paused ? kIconPlay : kIconPause,
                  .hint = status.paused ? "Go on indexing" : "Pause indexing"})) {
    ui.Emit(PauseIndexing{});
  }
  ImGui::SameLine();
  if (Button(ui, {.icon = kIconClose, .hint = "Stop indexing, and keep what is done"})) {
    ui.Emit(CancelIndexing{});
  }
}

// Empty when all is quiet.
std::string Activity(const WindowState& state) {
  if (state.opening) return "Opening…";
  for (const std::string& doing : state.working) {
    if (!doing.empty()) return doing + "…";
  }
  return state.library->next_listing.pending() && !state.library->indexing ? "Searching…" : "";
}

}  // namespace

void DrawStatusBar(Ui& ui, const ImRect& area) {
  const LibraryState& library = ui.library();
  ImRect rest = area;
  if (library.indexing) {
    Bar("indexing", CutRight(rest, Px(430)), Tone::kPane,
        [&] { DrawIndexing(ui, *library.indexing); });
  } else if (const std::size_t count = library.catalog->skipped.size(); count > 0) {
    const std::string label = CountOf(count, "file") + " skipped";
    const Control skipped{kIconWarning, label, "See which, and why"};
    Bar("skipped", CutRight(rest, ButtonWidth(skipped) + Px(20)), Tone::kPane, [&] {
      if (Button(ui, skipped)) ui.Emit(ShowDialog{Dialog::kSkipped});
    });
  }
  Bar("activity", CutRight(rest, Px(150)), Tone::kPane, [&] {
    const float width = ImGui::GetContentRegionAvail().x;
    if (const std::string& error = library.session_saved.error(); !error.empty()) {
      TextBeside(ui, "Cannot save", {Tone::kError, Face::kSmall, 1}, width);
      return Hint(ui, error);
    }
    TextBeside(ui, Activity(ui.state), {Tone::kDim, Face::kSmall, 1}, width);
  });
  Bar("history", rest, Tone::kPane, [&] { DrawHistory(ui); });
}

}  // namespace akin
