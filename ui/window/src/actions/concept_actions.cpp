#include "actions/concept_actions.h"

#include <algorithm>

#include "actions/search_actions.h"
#include "app/app.h"
#include "app/concept_change.h"
#include "retrieval/base/error.h"
#include "retrieval/base/text.h"
#include "workspace/proposing.h"

namespace akin {
namespace {

constexpr std::size_t kMostTaughtAtOnce = 5000;

using ConceptJob = std::function<Reply(Workspace&)>;

// Runs a job that changes one concept, so that it can be undone; `undone` then follows.
void EditConcept(App& app, const std::string& what, const std::string& name, ConceptJob job,
                 Reply undone = {}) {
  const auto take = [&app](ConceptStep step, Reply then) {
    return [&app, step = std::make_shared<const ConceptStep>(std::move(step)),
            then = std::move(then)] {
      app.Run(app.edits, "Saving", [step, then](Workspace& workspace) {
        step->Take(workspace.library());
        return then;
      });
    };
  };
  app.Run(app.edits, "Learning",
          [=, &app, job = std::move(job), undone = std::move(undone)](Workspace& workspace) {
            Reply reply;
            ConceptChange change =
                RecordChange(workspace.library(), name, [&] { reply = job(workspace); });
            return [&app, reply,
                    undoable = Undoable{what, take(std::move(change.back), undone),
                                        take(std::move(change.forth), {})}] {
              app.Remember(undoable);
              if (reply) reply();
            };
          });
}

// Teaches, and says what the concept then holds.
ConceptJob Teaching(App& app, Lesson lesson, bool opens_workbench) {
  return [&app, opens_workbench, lesson = std::move(lesson)](Workspace& workspace) -> Reply {
    if (lesson.positive.size() + lesson.negative.size() > kMostTaughtAtOnce) {
      throw Error("At most " + CountOf(kMostTaughtAtOnce, "image") +
                  " can be taught at once, and a few hundred teach as much; select fewer");
    }
    const std::vector<SkippedFile> skipped = Teach(workspace, lesson);
    return [&app, opens_workbench, skipped, taught = GetConcept(workspace.library(), lesson.name)] {
      if (opens_workbench) {
        OpenWorkbench{taught.name}.ApplyTo(app);
      } else {
        app.Tell("“" + taught.name + "” now has " + std::to_string(taught.positives) + " yes and " +
                     std::to_string(taught.negatives) + " no",
                 /*offers_undo=*/true);
      }
      if (skipped.empty()) return;
      app.Complain("Left out " + CountOf(skipped.size(), "file") + ", such as " +
                   skipped.front().path.string() + ": " + skipped.front().cause);
    };
  };
}

void FollowRenaming(LibraryState& library, const std::string& from, const std::string& to) {
  if (from == to) return;
  for (auto& [former, present] : library.renamed_concepts) {
    if (present == from) present = to;
  }
  library.renamed_concepts[from] = to;
  library.renamed_concepts.erase(to);
  WorkSession& session = library.session;
  for (std::string* name :
       {&session.taught_concept, &session.map_concept, &session.sorting.concept_name}) {
    if (*name == from) *name = to;
  }
  if (auto slider = library.query.concepts.extract(from)) {
    slider.key() = to;
    library.query.concepts.insert(std::move(slider));
    History history = library.history();
    history.Push(library.query);
    session.history = std::make_shared<const History>(std::move(history));
  }
}

void Retitle(App& app, const std::string& from, const std::string& to, const std::string& opposite,
             const Reply& then) {
  app.Run(app.edits, "Saving", [=, &app](Workspace& workspace) -> Reply {
    if (from != to) RenameConcept(workspace.library(), from, to);
    const ConceptUpdate update{to, opposite};
    UpdateConcepts(workspace.library(), {&update, 1});
    return [=, &app] {
      FollowRenaming(app.library(), from, to);
      if (then) then();
    };
  });
}

}  // namespace

Lesson LessonFrom(const LibraryState& library, ExampleSource source, bool positive) {
  Lesson lesson;
  std::vector<Example>& side = positive ? lesson.positive : lesson.negative;
  const Query& query = library.query;
  switch (source) {
    case ExampleSource::kSelection:
      // One too many is enough to be refused.
      for (const Result& result :
           library.selection.Results(*library.listing, kMostTaughtAtOnce + 1)) {
        side.push_back({result.name, result.region});
      }
      break;
    case ExampleSource::kMarks:
      for (const Mark& mark : query.like)
        lesson.positive.push_back({mark.image, library.PartOf(mark)});
      for (const Mark& mark : query.unlike)
        lesson.negative.push_back({mark.image, library.PartOf(mark)});
      break;
    case ExampleSource::kQuery:
      if (!query.image.empty()) side.push_back({query.image, RegionBox(query)});
      break;
  }
  return lesson;
}

void TeachConcept::ApplyTo(App& app) const {
  EditConcept(app, "teach " + lesson.name, lesson.name,
              Teaching(app, lesson, /*opens_workbench=*/false));
}

void CreateConcept::ApplyTo(App& app) const {
  EditConcept(app, "create " + lesson.name, lesson.name,
              Teaching(app, lesson, /*opens_workbench=*/true));
}

void TeachFromPhrase::ApplyTo(App& app) const {
  EditConcept(app, "teach " + lesson.name, lesson.name,
              [&app, asked = *this](Workspace& workspace) -> Reply {
                Propose(workspace, asked.lesson,
                        MatchPhrase(workspace, asked.lesson.name, asked.phrase));
                return [&app, name = asked.lesson.name] { OpenWorkbench{name}.ApplyTo(app); };
              });
}

void OpenWorkbench::ApplyTo(App& app) const {
  LibraryState& library = app.library();
  library.workbench = {};
  library.viewer = {.opening = library.viewer.opening};
  library.selection = {};
  library.pointed.reset();
  library.session.taught_concept = concept_name;
  library.session.stage = Stage::kWorkbench;
}

void AnswerQuestion::ApplyTo(App& app) const {
  LibraryState& library = app.library();
  WorkbenchState& bench = library.workbench;
  if (bench.queue.empty()) return;
  const Result asked = bench.queue.front();
  bench.queue.erase(bench.queue.begin());
  bench.passed.insert(asked.name);
  library.viewer = {.opening = library.viewer.opening};
  if (verdict == Verdict::kSkip) {
    ++bench.skipped;
    return;
  }
  Lesson lesson{library.session.taught_concept};
  (verdict == Verdict::kYes ? lesson.positive : lesson.negative).push_back({asked.name});
  EditConcept(
      app, "answer", lesson.name,
      [lesson](Workspace& workspace) {
        Teach(workspace, lesson);
        return Reply();
      },
      /*undone=*/[&bench, asked] { bench.queue.insert(bench.queue.begin(), asked); });
}

void CorrectExample::ApplyTo(App& app) const {
  ConceptUpdate update{app.library().session.taught_concept};
  StoredExample corrected = example;
  corrected.positive = !example.positive;
  (forget ? update.removed : update.examples).push_back(std::move(corrected));
  EditConcept(app, "correct an example", update.name, [update](Workspace& workspace) {
    UpdateConcepts(workspace.library(), {&update, 1});
    return Reply();
  });
}

void RetitleConcept::ApplyTo(App& app) const {
  const ConceptSummary* summary = app.library().catalog->FindConcept(name);
  if (summary == nullptr) return;
  Retitle(app, name, new_name, opposite, [&app, change = *this, old = *summary] {
    app.Remember({"rename " + old.name,
                  [=, &app] { Retitle(app, change.new_name, old.name, old.opposite, {}); },
                  [=, &app] { Retitle(app, old.name, change.new_name, change.opposite, {}); }});
  });
}

void DeleteConcept::ApplyTo(App& app) const {
  if (app.library().query.concepts.contains(name)) MoveSlider{name, 0}.ApplyTo(app);
  EditConcept(app, "remove " + name, name, [&app, name = name](Workspace& workspace) -> Reply {
    RemoveConcept(workspace.library(), name);
    return [&app, name] { app.Tell("Removed the concept “" + name + "”", /*offers_undo=*/true); };
  });
}

}  // namespace akin
