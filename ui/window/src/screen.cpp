#include "screen.h"

#include <implot.h>

#include <algorithm>

#include "actions/view_actions.h"
#include "app/app.h"
#include "dialogs/dialogs.h"
#include "panels/commands.h"
#include "panels/grid_panel.h"
#include "panels/map_panel.h"
#include "panels/notices.h"
#include "panels/panels.h"
#include "panels/top_bar.h"
#include "panels/viewer_panel.h"
#include "panels/workbench_panel.h"
#include "platform/input_pacing.h"
#include "triage/hooks.h"

namespace akin {

struct Screen::Panels {
  struct OfLibrary {
    std::weak_ptr<LibraryState> library;
    FilterBox filter;
    GridPanel grid;
    MapPanel map;
    ViewerPanel viewer;
    WorkbenchPanel workbench;
    TriagePanel triage;
  } of;
  NoticeStack notices;
  DialogHost dialogs;
  std::vector<Dab> stroke;
};

namespace {

// ImGui sizes a new popup in one frame and shows it in the next, and moves the keyboard's focus in
// the frame after it is asked to.
constexpr int kFramesAfterInput = 2;

// A side pane gives way before the middle does.
float SideWidth(float points, const ImRect& whole) {
  return ImMin(Px(points), ImFloor(whole.GetWidth() * 0.36F));
}

void Resize(Ui& ui, float Looks::* look, float value) {
  Looks looks = ui.looks();
  looks.*look = value;
  if (looks != ui.looks()) ui.Emit(SetLooks{looks});
}

}  // namespace

Screen::Screen() : panels_(std::make_unique<Panels>()) {
  ImGui::CreateContext();
  ImPlot::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigDebugHighlightIdConflicts = false;
  io.ConfigErrorRecoveryEnableTooltip = false;
  io.ConfigInputTextCursorBlink = false;  // It would keep the window awake.
  ImGui::GetCurrentContext()->ConfigNavWindowingKeyNext = 0;
  ImGui::GetCurrentContext()->ConfigNavWindowingKeyPrev = 0;
  LoadFonts();
}

Screen::~Screen() {
  ImPlot::DestroyContext();
  ImGui::DestroyContext();
}

void Screen::DrawResults(Ui& ui, ImRect& area) {
  DrawFailure(ui, area);
  if (ui.library().session.stage == Stage::kMap) {
    const ImRect shared = area;
    panels_->of.map.Draw(ui, CutTop(area, shared.GetHeight() * ui.looks().map_share));
    if (const auto y = Splitter(ui, "map", CutTop(area, 1), ImGuiAxis_Y)) {
      Resize(ui, &Looks::map_share, (*y - shared.Min.y) / shared.GetHeight());
    }
  }
  DrawPathsNotTaken(ui, area);
  DrawGridHeader(ui, CutTop(area, Px(kBarHeight)));
  panels_->of.grid.Draw(ui, area);
}

// Leaves in `area` the part over which messages stand.
void Screen::DrawLibrary(Ui& ui, ImRect& area) {
  const LibraryState& library = ui.library();
  if (InSitting(library)) return DrawSitting(ui, area);
  const ImRect whole = area;
  const float point = ImGui::GetStyle().FontScaleDpi;
  DrawTopBar(ui, CutTop(area, Px(kBarHeight)), panels_->of.filter);
  Rule(CutTop(area, 1));
  DrawStatusBar(ui, CutBottom(area, Px(kBarHeight)));
  Rule(CutBottom(area, 1));
  const bool teaching = library.session.stage == Stage::kWorkbench;
  const bool triaging = library.session.stage == Stage::kTriage;
  if (ui.looks().side_panes && !triaging) {
    DrawQueryPane(ui, CutLeft(area, SideWidth(ui.looks().left_pane, whole)));
    if (const auto x = Splitter(ui, "left", CutLeft(area, 1), ImGuiAxis_X)) {
      Resize(ui, &Looks::left_pane, *x / point);
    }
  }
  if (ui.looks().side_panes && library.session.browsing() && whole.GetWidth() >= Px(1000)) {
    DrawDetailsPane(ui, CutRight(area, SideWidth(ui.looks().right_pane, whole)));
    if (const auto x = Splitter(ui, "right", CutRight(area, 1), ImGuiAxis_X)) {
      Resize(ui, &Looks::right_pane, (whole.Max.x - *x) / point);
    }
  }
  if (library.viewer.open()) {
    panels_->of.viewer.Draw(ui, area);
  } else if (teaching) {
    panels_->of.workbench.Draw(ui, area);
  } else if (triaging) {
    panels_->of.triage.Draw(ui, area);
  } else {
    DrawResults(ui, area);
  }
}

double Screen::Frame(App& app, float screen_scale, std::vector<Landmark>* landmarks) {
  const bool dialog_changed = app.Receive() && app.state.dialog != Dialog::kNone;
  if (panels_->of.library.lock() != app.state.library) panels_->of = {app.state.library};
  if (landmarks != nullptr) landmarks->clear();
  Ui ui{app.state, app.pictures, panels_->stroke, landmarks};
  ApplyTheme(ui.looks().light, screen_scale * ui.looks().zoom);
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  const bool had_input = !context.InputEventsQueue.empty();
  BeginPacedFrame();
  ui.keys_free = !ImGui::IsAnyItemActive() && app.state.dialog == Dialog::kNone &&
                 context.OpenPopupStack.empty();
  RunShortcuts(ui);

  ImRect area({0, 0}, ImGui::GetIO().DisplaySize);
  ImGui::SetNextWindowPos(area.Min);
  ImGui::SetNextWindowSize(area.Max);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::Begin("Akin", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus |
                   ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar(2);
  app.state.library ? DrawLibrary(ui, area) : DrawStartScreen(ui, area);
  panels_->dialogs.Draw(ui);
  ImGui::End();
  panels_->notices.Draw(ui, area);
  ImGui::Render();
  if (landmarks != nullptr)
    std::ranges::stable_partition(*landmarks, std::not_fn(&Landmark::raised));

  app.Apply(ui.actions);
  if (had_input || dialog_changed || !ui.actions.empty()) frames_owed_ = kFramesAfterInput + 1;
  frames_owed_ = ImMax(frames_owed_ - 1, 0);
  return frames_owed_ > 0 || app.pictures.has_uploads() ? 0 : ui.wake_in;
}

}  // namespace akin
