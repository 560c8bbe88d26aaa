// akin saliency, akin saliency-scores and akin importance.

#include <format>

#include "commands/commands.h"
#include "retrieval/base/error.h"
#include "retrieval/base/files.h"
#include "retrieval/base/text.h"
#include "workspace/importance.h"
#include "workspace/saliency_scores.h"
#include "workspace/viewing.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

struct SaliencyArguments {
  std::vector<std::string> images;
  SaliencyQuestion question;
  std::string method{kSaliencyMethods.front().name};
  SaliencyOptions options;
  double opacity = kUsualOpacity;
  fs::path folder;
};

void RunSaliency(Console& console, const SaliencyArguments& arguments) {
  SaliencyOptions options = arguments.options;
  options.method = MethodNamed(arguments.method);
  Validate(options);
  if (!(arguments.opacity >= 0 && arguments.opacity <= 1)) {
    throw UsageError("the opacity must be from 0 to 1");
  }
  // A map can take a minute, so what would fail after it is tried first.
  Workspace& workspace = console.Open();
  for (const std::string& image : arguments.images) Locate(&workspace.library(), image);
  MakeFolder(arguments.folder);
  for (std::size_t i = 0; i < arguments.images.size(); ++i) {
    const Saliency saliency =
        MapImage(workspace, arguments.images[i], arguments.question, options, [&](double done) {
          console.progress().Show(i + done, arguments.images.size(), "Mapping");
        });
    const SaliencyFiles files =
        WriteSaliency(workspace, saliency, arguments.folder, arguments.opacity);
    console.progress().Clear();
    console.Say({{"path", saliency.image},
                 {"label", saliency.label},
                 {"picture", files.picture.string()},
                 {"map", files.map.string()},
                 {"method", EntryOf(options.method).name},
                 {"score", saliency.score},
                 {"region", ToJson(files.covered)},
                 {"seen", ToJson(saliency.seen)},
                 {"ms", 1000 * saliency.seconds}},
                std::format("{}: {} ({:.2f}), in {}", saliency.image, saliency.label,
                            saliency.score, files.picture.string()));
  }
}

struct ScoresArguments {
  SaliencyContest contest;
  std::vector<std::string> methods;
  std::string masks = "any";
  std::optional<bool> faithfulness;
  std::optional<bool> quantiles;
  fs::path folder = "saliency-scores";
};

void RunScores(Console& console, const ScoresArguments& arguments) {
  SaliencyContest contest = arguments.contest;
  for (const std::string& name : arguments.methods) contest.methods.push_back(MethodNamed(name));
  contest.class_masks = arguments.masks == "class";
  contest.faithfulness = arguments.faithfulness.value_or(true);
  contest.quantiles = arguments.quantiles.value_or(true);
  Workspace& workspace = console.Open();
  MakeFolder(arguments.folder);
  const SaliencyScores scores = ScoreSaliency(
      workspace, contest, [&](double done) { console.progress().Show(done, 1, "Scoring maps"); });
  console.progress().Clear();
  WriteSaliencyScores(workspace, scores, arguments.folder);
  console.WarnOfSkipped(scores.skipped);
  if (scores.masked == 0) {
    console.Warn(std::format(
        "no image in the sample has a mask or a box{}, so localisation is not scored; add some "
        "with `akin import`",
        contest.class_masks ? " of the explained class" : ""));
  }
  console.Table(TabulateScores(scores, /*intervals=*/false));
  console.Line("* beats both the random map and the centred blob. For flipping, lower is better.");
  for (const ScoredMethod& method : scores.methods) console.Say(ToJson(method), method.verdict);
  console.Wrote(arguments.folder / "report.html", "the report");
}

struct ImportanceArguments {
  std::vector<std::string> images;
  ImportanceOptions options;
  std::string method{EntryOf(options.method).name};
};

void RunImportance(Console& console, const ImportanceArguments& arguments) {
  ImportanceOptions options = arguments.options;
  options.method = MethodNamed(arguments.method);
  for (const Importance& answer : WeighColumns(console.Open(), arguments.images, options)) {
    Json json{{"path", answer.image},
              {"label", answer.label},
              {"score", answer.score},
              {"score_at_means", answer.score_at_means},
              {"fidelity", answer.fidelity},
              {"monotonicity", answer.monotonicity},
              {"r_squared", OrNull(answer.r_squared)}};
    std::vector<std::vector<std::string>> rows{{"  column", "value", "mean", "importance"}};
    for (const auto& [name, value, mean, importance] : answer.columns) {
      json["columns"].push_back(
          {{"name", name}, {"value", value}, {"mean", mean}, {"importance", importance}});
      rows.push_back({"  " + name, std::format("{:.4g}", value), std::format("{:.4g}", mean),
                      std::format("{:+.3g}", importance)});
    }
    console.Say(json, std::format("{}: {} {:.4g}, against {:.4g} with every column at its mean",
                                  answer.image, answer.label, answer.score, answer.score_at_means));
    console.Table(rows);
    console.Line(std::format(
        "  Fidelity {:.2f}, monotonicity {:.2f}{}", answer.fidelity, answer.monotonicity,
        answer.r_squared ? std::format(", held-out R² {:.2f}", *answer.r_squared) : ""));
  }
}

void AddClassOptions(Command& command, std::string& classifier, std::string& label) {
  command.Option("--classifier", "NAME", classifier, "Explain this classifier's prediction")
      .Option("--as", "CLASS", label, "Explain this class of its, rather than the predicted");
}

void AddMapOptions(Command& command, SaliencyQuestion& question, SaliencyOptions& options) {
  AddClassOptions(command, question.classifier, question.label);
  command.Option("--concept", "NAME", question.concept_name, "Explain this concept's score")
      .Option("--steps", "N", options.steps, "Steps of Integrated Gradients")
      .Option("--samples", "N", options.samples, "Runs of the model for LIME and KernelSHAP")
      .Option("--superpixels", "N", options.superpixels, "About how many parts those two weigh")
      .Option("--dropouts", "N", options.dropouts, "Samples of MC-dropout for a quantile map")
      .RunsModel();
}

}  // namespace

void AddSaliencyCommands(Command& akin) {
  std::string names;
  for (const MethodEntry& entry : kSaliencyMethods) {
    names += std::format("{}{}", entry.name, names.empty() ? " (the default), " : ", ");
  }
  names.resize(names.size() - 2);

  auto [saliency, s] = akin.Add("saliency", "Map where the model looks in images", RunSaliency);
  saliency.Required("IMAGE", "", s.images, "The images")
      .Required("-o,--output", "DIR", s.folder, "Where to write the overlays and the arrays")
      .Option("--method", "NAME", s.method, names);
  AddMapOptions(saliency, s.question, s.options);
  saliency.Option("--like", "IMAGE", s.question.like, "Explain the similarity to this image")
      .Option("--quantile", "Q", s.options.quantile, "Map this quantile under MC-dropout")
      .Option("--opacity", "SHARE", s.opacity, "How much the map hides the image");

  auto [scores, c] =
      akin.Add("saliency-scores", "Find out which saliency methods to believe", RunScores);
  scores.Option("-o,--output", "DIR", c.folder, "Where to write the results [saliency-scores]")
      .Option("--methods", "NAME", c.methods, "The methods to compare [all]")
      .Option("--images", "N", c.contest.images, "How many images to score")
      .Option("--costly-images", "N", c.contest.costly_images,
              "How many of them Integrated Gradients, LIME and KernelSHAP get")
      .Option("--where", "FILTER", c.contest.where, "Take only images that pass this filter")
      .Option("--masks", "any|class", c.masks, "Which of an image's annotations count [any]")
      .OneOf({"any", "class"})
      .Flag("--faithfulness,!--no-faithfulness", c.faithfulness,
            "Score flipping, fidelity and monotonicity, which take most of the time [on]")
      .Flag("--quantiles,!--no-quantiles", c.quantiles,
            "Score the first method's quantile maps too [on]");
  AddMapOptions(scores, c.contest.question, c.contest.options);

  auto [importance, i] = akin.Add(
      "importance", "Weigh the concepts and fields behind an image's score", RunImportance);
  importance.Required("IMAGE", "", i.images, "The images");
  AddClassOptions(importance, i.options.classifier, i.options.label);
  importance.Option("--field", "FIELD", i.options.field, "Explain a regression of these numbers")
      .Option("--columns", "NAME", i.options.columns, "The concepts and fields to weigh [all]")
      .Option("--method", "NAME", i.method, "kernel-shap (the default) or lime")
      .Option("--samples", "N", i.options.samples, "How many changed rows to score")
      .RunsModel();
}

}  // namespace akin
