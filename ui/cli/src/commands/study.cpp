// akin study ...

#include <format>

#include "commands/commands.h"
#include "commands/verdicts.h"
#include "retrieval/base/text.h"
#include "workspace/exporting.h"
#include "workspace/studying.h"
#include "workspace/wording.h"

namespace akin {
namespace {

struct CreateArguments {
  std::string name;
  StudyDesign design;
};

void RunCreate(Console& console, const CreateArguments& arguments) {
  CreateStudy(console.Open(), arguments.name, arguments.design);
  console.Say({{"name", arguments.name}, {"trials", arguments.design.trials}},
              std::format("{}: {}", arguments.name, CountOf(arguments.design.trials, "trial")));
}

void RunJoin(Console& console, const std::string& name) {
  const Sitting sitting = JoinStudy(console.Open(), name);
  Json json{{"participant", sitting.participant},
            {"group", sitting.explained ? "explanation" : "prediction"},
            {"classes", sitting.classes}};
  std::vector<std::vector<std::string>> rows{{"trial", "image", "prediction"}};
  for (const Trial& trial : sitting.trials) {
    Json entry{{"trial", rows.size()}, {"path", trial.image}, {"prediction", trial.prediction}};
    if (trial.explanation) entry.update(ToJson(*trial.explanation));
    json["trials"].push_back(std::move(entry));
    rows.push_back({std::to_string(rows.size()), trial.image,
                    trial.explanation ? trial.explanation->sentence : trial.prediction});
  }
  console.Say(json, std::format("Participant {}: answer {}", sitting.participant,
                                ListInWords(sitting.classes, "or")));
  console.Table(rows);
}

struct AnswerArguments {
  std::string name;
  std::string participant;
  std::size_t trial = 0;
  std::string label;
  double seconds = 0;
};

void RunAnswer(Console& console, const AnswerArguments& a) {
  AnswerTrial(console.Open(), a.name, a.participant, a.trial - 1, a.label, a.seconds);
  console.Say({{"participant", a.participant}, {"trial", a.trial}}, "recorded");
}

struct RateArguments {
  std::string name;
  std::string participant;
  std::array<std::optional<double>, kRatings.size()> ratings;
};

void RunRate(Console& console, const RateArguments& arguments) {
  std::map<std::string, double> ratings;
  for (std::size_t i = 0; i < kRatings.size(); ++i) {
    if (arguments.ratings[i]) ratings.emplace(kRatings[i].key, *arguments.ratings[i]);
  }
  RateStudy(console.Open(), arguments.name, arguments.participant, ratings);
  console.Say({{"participant", arguments.participant}, {"ratings", ratings}}, "recorded");
}

struct ReportArguments {
  std::string name;
  std::filesystem::path file;
};

Json Share(std::size_t part, std::size_t whole) {
  return whole > 0 ? Json(1.0 * part / whole) : Json();
}

void RunReport(Console& console, const ReportArguments& arguments) {
  const StudyReport report = ReportStudy(console.Open(), arguments.name);
  if (!arguments.file.empty()) ExportRows(console.Open(), report.answers, arguments.file);
  for (const StudyGroup& group : report.groups) {
    console.Say({{"group", group.name},
                 {"participants", group.participants},
                 {"answers", group.answers},
                 {"accuracy", Share(group.right, group.answers)},
                 {"planted", group.planted},
                 {"caught", Share(group.caught, group.planted)},
                 {"median_seconds", OrNull(group.median_seconds)},
                 {"ratings", group.ratings}},
                "");
  }
  console.Table(report.GroupRows());
  console.Wrote(arguments.file, "the answers");
}

void RunList(Console& console) {
  for (const std::string& name : StudyNames(console.Open())) console.Say({{"name", name}}, name);
}

void RunRemove(Console& console, const std::string& name) {
  RemoveStudy(console.Open(), name);
  console.Say({{"name", name}}, "removed " + name);
}

}  // namespace

void AddStudyCommands(Command& akin) {
  Command group = akin.Group("study", "Measure whether explanations help people");
  auto [create, c] = group.Add("create", "Pick the trials, and plant wrong predictions", RunCreate);
  create.Required("NAME", "", c.name, "The study")
      .Required("--classifier", "NAME", c.design.classifier, "Whose classes are asked about")
      .Option("--trials", "N", c.design.trials, "How many images each participant sees")
      .Option("--wrong", "SHARE", c.design.wrong, "The share with a wrong prediction")
      .Option("--seed", "N", c.design.seed, "Picks other images, in other orders");
  auto [join, joined] = group.Add("join", "Add a participant, and list their trials", RunJoin);
  join.Required("NAME", "", joined, "The study");
  auto [answer, a] = group.Add("answer", "Record an answer", RunAnswer);
  answer.Required("NAME", "", a.name, "The study")
      .Required("PARTICIPANT", "", a.participant, "The id that joining gave")
      .Required("TRIAL", "", a.trial, "Its number, from 1")
      .Required("CLASS", "", a.label, "The answer")
      .Required("--seconds", "S", a.seconds, "How long it took");
  auto [rate, r] = group.Add("rate", "Record a participant's ratings", RunRate);
  rate.Required("NAME", "", r.name, "The study")
      .Required("PARTICIPANT", "", r.participant, "The id that joining gave");
  for (std::size_t i = 0; i < kRatings.size(); ++i) {
    rate.Option(std::format("--{}", kRatings[i].key), std::format("1..{}", kHighestRating),
                r.ratings[i], std::string(kRatings[i].statement));
  }
  auto [report, p] = group.Add("report", "Compare the two groups", RunReport);
  report.Required("NAME", "", p.name, "The study")
      .Option("-o,--output", "FILE.csv", p.file, "Where to write every answer");
  group.Add("list", "List the studies", RunList);
  auto [remove, removed] = group.Add("remove", "Remove a study and its answers", RunRemove);
  remove.Required("NAME", "", removed, "The study");
}

}  // namespace akin
