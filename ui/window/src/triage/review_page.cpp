#include "actions/view_actions.h"
#include "app/words.h"
#include "panels/commands.h"
#include "retrieval/base/text.h"
#include "triage/widgets.h"

namespace akin {
namespace {

void DrawProgress(Ui& ui, const TriageState& triage) {
  const auto words = [](double accuracy) {
    return Decimal(100 * accuracy, accuracy > 0.99 ? 1 : 0) + "%";
  };
  const std::string label = "Accept at " + words(triage.choices.accuracy);
  Menu(
      ui,
      {.label = label,
       .hint = "How accurate the predictions that you never see must be",
       .trailing = kIconExpand},
      [&] {
        for (const double accuracy : {0.8, 0.9, 0.95, 0.98, 0.99, 0.995, 1.0}) {
          if (MenuItem(ui, {.label = words(accuracy), .on = accuracy == triage.choices.accuracy})) {
            Choose(ui, &TriageChoices::accuracy, accuracy);
          }
        }
      });
  if (!triage.review.referred.arrived()) return;
  const ReviewQueue& queue = triage.review.referred->queue;
  ImGui::SameLine();
  TextBeside(
      ui,
      WithCommas(queue.looked_at - queue.referred) + " accepted, " + WithCommas(queue.referred) +
          " for you" +
          (queue.looked_at < queue.unlabelled ? ", in a sample of " + WithCommas(queue.unlabelled)
                                              : ""),
      {Tone::kDim});
}

void DrawAnswers(Ui& ui, const ClassifierSummary& classifier, const Prediction& asked,
                 std::string& new_class) {
  const std::string yes = asked.label + "  (Y)";
  const std::string no = asked.runner_up + "  (N)";
  CommandButton(ui, KeyCommand::kConfirm,
                {.label = yes, .emphasis = Emphasis::kPrimary, .widest = Px(220)});
  ImGui::SameLine();
  CommandButton(ui, KeyCommand::kRunnerUp,
                {.label = no, .emphasis = Emphasis::kFilled, .widest = Px(220)});
  ImGui::SameLine();
  CommandButton(ui, KeyCommand::kPass, {.label = "Skip  (S)", .emphasis = Emphasis::kFilled});
  ImGui::SameLine();
  if (TextBox(ui, "new class", new_class, "A new class") && !Trim(new_class).empty()) {
    ui.Emit(AnswerReview{AnswerReview::Verdict::kLabel, std::exchange(new_class, {})});
  }
  if (const auto choice = NumberedChoices(ui, classifier.classes, asked.label)) {
    ui.Emit(AnswerReview{AnswerReview::Verdict::kLabel, classifier.classes[*choice]});
  }
}

void DrawAsked(Ui& ui, const std::vector<Prediction>& queue, ImRect area) {
  const Prediction& asked = queue.front();
  const Result image{asked.specimen, asked.name};
  area.Expand({-Px(14), 0});
  TextIn(ui, CutTop(area, Px(28)), "Is this " + asked.label + "?",
         {Tone::kText, Face::kTitle, 0.5F});
  TextIn(ui, CutTop(area, Px(22)),
         asked.familiar ? "Trust " + Percent(asked.trust) : "Unlike all that it has learned from",
         {Tone::kUnlike, Face::kSmall, 0.5F});
  area.Max.y -= Px(10);
  ImGui::SetCursorScreenPos(area.Min);
  if (ImGui::InvisibleButton("asked", ImMax(area.GetSize(), {1, 1}))) ui.Emit(ViewImage{image});
  DrawImage(ui, SubjectOf(image), area);
  ui.Note(asked.name, area, "asked");
  if (queue.size() > 1) {  // Ready by the time it is asked about.
    GetPicture(ui, {queue[1].name, queue[1].specimen}, ImMax(area.GetWidth(), area.GetHeight()));
  }
}

}  // namespace

void DrawReviewPage(Ui& ui, ImRect area, std::string& new_class) {
  if (!NeedClassifier(ui)) return;
  const TriageState& triage = TriageOf(ui.library());
  const ReviewState& review = triage.review;
  if (!review.queue.empty()) {
    Pane("reasons", CutRight(area, ImClamp(area.GetWidth() * 0.3F, Px(260), Px(480))),
         {Tone::kPane, {14, 10}, /*scrolls=*/true}, [&] {
           Paragraph(ui, review.asked.error(), {Tone::kError});
           if (review.asked->explanation.image != review.queue.front().name) return;
           DrawExplanation(ui, review.asked->explanation);
           DrawTrust(ui, review.asked->trust);
         });
    Rule(CutRight(area, 1));
  }
  Bar("progress", CutTop(area, Px(kBarHeight)), Tone::kStage, [&] { DrawProgress(ui, triage); });
  if (review.queue.empty()) {
    return Pane("nothing", area, {}, [&] {
      if (!Await(ui, review.referred, "Predicting") || review.referred.pending() || triage.training)
        return;
      EmptyState(ui, kIconCheck, "Nothing to review",
                 review.referred->queue.unlabelled == 0 ? "Every image has a label."
                 : review.skipped.empty() ? "Every prediction is accepted at this accuracy."
                                          : "What remains was accepted or skipped.");
    });
  }
  const ClassifierSummary& classifier = *triage.Chosen();
  Pane("answers", CutBottom(area, Px(classifier.classes.size() > 5 ? 156 : 88)),
       {Tone::kPane, {14, 10}, /*scrolls=*/true},
       [&] { DrawAnswers(ui, classifier, review.queue.front(), new_class); });
  Pane("question", area, {}, [&] { DrawAsked(ui, review.queue, area); });
}

}  // namespace akin
