#include "app/app.h"
#include "retrieval/base/text.h"
#include "triage/actions.h"

namespace akin {

void StartStudy::ApplyTo(App& app) const {
  app.Run(app.edits, "Preparing the study",
          [&app, name = std::string(Trim(name)),
           classifier = TriageOf(app).choices.classifier](Workspace& workspace) -> Reply {
            CreateStudy(workspace, name, {classifier});
            return [&app, name] {
              TriageOf(app).choices.study = name;
              ++TriageOf(app).changes;
            };
          });
}

void BeginSitting::ApplyTo(App& app) const {
  app.Run(app.edits, "Preparing the trials",
          [&app, study = TriageOf(app).choices.study](Workspace& workspace) -> Reply {
            return [&app, study, sitting = JoinStudy(workspace, study)] {
              app.state.notices.clear();
              TriageOf(app).sitting = {study, sitting, 0, std::chrono::steady_clock::now()};
            };
          });
}

void AnswerInSitting::ApplyTo(App& app) const {
  if (!TriageOf(app).sitting) return;
  SittingState& state = *TriageOf(app).sitting;
  const std::size_t trials = state.sitting.trials.size();
  const std::size_t step = state.next++;
  const auto now = std::chrono::steady_clock::now();
  const std::chrono::duration<double> taken = now - std::exchange(state.shown, now);
  app.Run(app.edits, "",
          [=, choice = choice, study = state.study, id = state.sitting.participant,
           classes = state.sitting.classes](Workspace& workspace) {
            if (step < trials) {
              AnswerTrial(workspace, study, id, step, classes.at(choice), taken.count());
            } else {
              RateStudy(workspace, study, id,
                        {{std::string(kRatings.at(step - trials).key), choice + 1.0}});
            }
            return Reply();
          });
}

void LeaveSitting::ApplyTo(App& app) const {
  TriageOf(app).sitting.reset();
  ++TriageOf(app).changes;
}

}  // namespace akin
