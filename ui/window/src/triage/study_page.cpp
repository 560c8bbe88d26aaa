// The study's page, for whoever runs it, and the sitting, for a participant.

#include "app/words.h"
#include "triage/hooks.h"
#include "triage/widgets.h"

namespace akin {
namespace {

void DrawTrial(Ui& ui, const SittingState& state, ImRect area) {
  const Sitting& sitting = state.sitting;
  const Trial& trial = sitting.trials[state.next];
  Pane("aid", CutRight(area, ImMin(Px(360), area.GetWidth() / 3)),
       {Tone::kPane, {16, 14}, /*scrolls=*/true}, [&] {
         Heading(ui, "The program says");
         Paragraph(ui, trial.prediction, {.face = Face::kTitle});
         ui.Note(trial.prediction, LastItem(), "said");
         if (trial.explanation) DrawExplanation(ui, *trial.explanation);
       });
  Pane("answers", CutBottom(area, Px(sitting.classes.size() > 5 ? 156 : 88)),
       {Tone::kPane, {14, 10}, /*scrolls=*/true}, [&] {
         Text(ui, "What is this? The program is sometimes wrong.", {.face = Face::kStrong});
         if (const auto choice = NumberedChoices(ui, sitting.classes))
           ui.Emit(AnswerInSitting{*choice});
       });
  Pane("trial", area, {Tone::kStage}, [&] {
    area.Expand(-Px(14));
    DrawImage(ui, {trial.image, trial.specimen}, area);
    ui.Note(trial.image, area, "trial");
    if (state.next + 1 == sitting.trials.size()) return;
    // The next one is ready when its clock starts.
    const Trial& next = sitting.trials[state.next + 1];
    GetPicture(ui, {next.image, next.specimen}, ImMax(area.GetWidth(), area.GetHeight()));
  });
}

void DrawRating(Ui& ui, const Rating& rating) {
  static const std::vector<std::string> scale{"Not at all", "A little", "Somewhat", "Mostly",
                                              "Fully"};
  Paragraph(ui, rating.statement, {.face = Face::kTitle});
  if (const auto choice = NumberedChoices(ui, scale)) ui.Emit(AnswerInSitting{*choice});
}

}  // namespace

void DrawSitting(Ui& ui, const ImRect& area) {
  const SittingState& state = *TriageOf(ui.library()).sitting;
  const std::size_t trials = state.sitting.trials.size();
  ImRect rest = area;
  Bar("sitting", CutTop(rest, Px(kBarHeight)), Tone::kPane, [&] {
    if (state.next < trials)
      TextBeside(ui, "Image " + WithCommas(state.next + 1) + " of " + WithCommas(trials));
    const Control leave{kIconClose, "Stop here", "The answers so far are kept"};
    SameLineRight(ButtonWidth(leave));
    if (Button(ui, leave)) ui.Emit(LeaveSitting{});
  });
  if (state.next < trials) return DrawTrial(ui, state, rest);
  Pane("ending", rest, {Tone::kStage, {80, 120}}, [&] {
    if (state.next < trials + kRatings.size()) return DrawRating(ui, kRatings[state.next - trials]);
    if (EmptyState(ui, kIconCheck, "Thank you",
                   "Your answers are kept as " + state.sitting.participant + ", with no name.",
                   {.label = "Finish"})) {
      ui.Emit(LeaveSitting{});
    }
  });
}

void DrawStudyPage(Ui& ui, std::string& name) {
  const TriageState& triage = TriageOf(ui.library());
  if (triage.studies->empty() && !NeedClassifier(ui)) return;
  Paragraph(ui, "Do the explanations help?", {.face = Face::kTitle});
  Paragraph(ui,
            "Participants classify the same images, with some wrong predictions planted. Every "
            "other one also sees the explanations.",
            {Tone::kDim});
  const bool entered = TextBox(ui, "study", name, "A new study's name", Px(220));
  ImGui::SameLine();
  if (Button(ui, {.icon = kIconAdd, .label = "Create", .disabled = name.empty()}) || entered) {
    ui.Emit(StartStudy{std::exchange(name, {})});
  }
  if (triage.studies->empty()) return;
  ImGui::Separator();
  Menu(ui, {.label = triage.choices.study, .hint = "The study", .trailing = kIconExpand}, [&] {
    for (const std::string& study : *triage.studies) {
      if (MenuItem(ui, {.label = study, .on = study == triage.choices.study}))
        Choose(ui, &TriageChoices::study, study);
    }
  });
  ImGui::SameLine();
  if (Button(ui,
             {.icon = kIconPlay, .label = "Seat a participant", .emphasis = Emphasis::kPrimary}))
    ui.Emit(BeginSitting{});
  ImGui::SameLine();
  if (Button(ui, {kIconExport, "Export the answers…"}))
    ui.Emit(AskForTriageFile{AskForTriageFile::Purpose::kAnswers});
  Paragraph(ui, triage.study_report.error(), {Tone::kError});
  if (triage.study_report.arrived()) DrawRows(ui, triage.study_report->GroupRows(), 180);
}

}  // namespace akin
