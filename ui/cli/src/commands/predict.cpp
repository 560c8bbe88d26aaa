// akin predict, akin trust and akin review.

#include <format>

#include "commands/commands.h"
#include "commands/verdicts.h"
#include "retrieval/base/error.h"
#include "retrieval/base/text.h"
#include "workspace/labelling.h"

namespace akin {
namespace {

std::string Describe(const Prediction& prediction) {
  return std::format("{}  trust {:.2f}  {}  {}{}", prediction.accepted ? "accept" : "refer ",
                     prediction.trust, prediction.label, prediction.name,
                     prediction.familiar ? "" : "  (unlike all that it learned from)");
}

struct PredictArguments {
  std::string name;
  PredictOptions options;
  bool save = false;
};

void RunPredict(Console& console, const PredictArguments& arguments) {
  Workspace& workspace = console.Open();
  std::size_t all = 0;
  std::size_t accepted = 0;
  const auto take = [&](std::span<const Prediction> predictions) {
    if (arguments.save) SavePredictions(workspace, arguments.name, predictions);
    for (const Prediction& prediction : predictions) {
      console.Say(ToJson(prediction), Describe(prediction));
    }
    all += predictions.size();
    accepted += std::ranges::count(predictions, true, &Prediction::accepted);
  };
  const bool reachable = Predict(workspace, arguments.name, arguments.options, take);
  const std::string accuracy = std::format("{:g}%", 100 * arguments.options.accuracy);
  if (all == 0) return console.Warn("no image lacks a label; name the images to predict");
  if (!reachable) {
    console.Warn("held-out predictions do not show an accuracy of " + accuracy +
                 ", so all are referred; label more images, or ask for less");
  }
  console.Line(std::format("{} accepted at an accuracy of {}, and {} referred",
                           CountOf(accepted, "image"), accuracy, all - accepted));
}

struct TrustArguments {
  std::string name;
  std::string image;
  double accuracy = kUsualAccuracy;
  std::filesystem::path page;
};

void RunTrust(Console& console, const TrustArguments& arguments) {
  const TrustView view =
      ViewTrust(console.Open(), arguments.name, arguments.image, arguments.accuracy);
  if (!arguments.page.empty()) WriteTrustPage(console.Open(), view, arguments.page);
  const Prediction& prediction = view.prediction;
  Json json = ToJson(prediction);
  json["points"] = Json::array();
  for (const auto& [witness, place] : view.points) {
    json["points"].push_back(ToJson(witness));
    json["points"].back()["place"] = place;
  }
  console.Say(json, Describe(prediction));
  console.Line(std::format("probability {:.3f} ± {:.3f}, trust score {:.3f}",
                           prediction.probability, prediction.spread, prediction.trust_score));
  for (const auto& near : {prediction.own, prediction.other}) {
    if (!near) continue;
    console.Line(
        std::format("nearest {}: {:.4g} away, {}", near->label, near->distance, near->name));
  }
  console.Wrote(arguments.page, "the neighbours");
}

struct ReviewArguments {
  std::string name;
  std::vector<std::string> images;
  std::string label;
  bool confirm = false;
  double accuracy = kUsualAccuracy;
  std::size_t count = 20;
};

void PrintQueue(Console& console, const ReviewArguments& arguments) {
  Workspace& workspace = console.Open();
  const ReviewQueue queue =
      QueueForReview(workspace, arguments.name, arguments.accuracy, arguments.count);
  for (const Prediction& prediction : queue.first) {
    Explanation explanation = Explain(workspace, prediction.name, {arguments.name});
    explanation.prediction = prediction;
    console.Say(ToJson(explanation), Describe(prediction));
    console.Line("        " + explanation.sentence);
  }
  console.Line(std::format("{} referred among {}{}", queue.referred,
                           queue.looked_at < queue.unlabelled ? "a sample of " : "",
                           CountOf(queue.looked_at, "unlabelled image")));
}

void RunReview(Console& console, const ReviewArguments& arguments) {
  const bool answers = arguments.confirm || !arguments.label.empty();
  if (arguments.images.empty() && !answers) return PrintQueue(console, arguments);
  if (arguments.images.empty() || arguments.confirm == !arguments.label.empty()) {
    throw UsageError("to answer, name the images and give either --confirm or --as CLASS");
  }
  Workspace& workspace = console.Open();
  const std::string field = GetClassifier(workspace, arguments.name).field;
  if (arguments.confirm) {
    Predict(workspace, arguments.name, {arguments.images},
            [&](auto predictions) { ConfirmPredictions(workspace, field, predictions); });
  } else {
    LabelImages(workspace, field, arguments.images, arguments.label);
  }
  PrintTraining(console, Retrain(workspace, arguments.name));
}

}  // namespace

void AddPredictCommands(Command& akin) {
  const std::string accuracy = "How accurate the accepted predictions must be";
  auto [predict, p] =
      akin.Add("predict", "Label what can safely be labelled, and refer the rest", RunPredict);
  predict.Required("NAME", "", p.name, "The classifier")
      .Option("IMAGE", "", p.options.images, "The images [all that lack the field]")
      .Option("--accuracy", "A", p.options.accuracy, accuracy)
      .Option("--where", "FILTER", p.options.where, "Only these unlabelled images")
      .Flag("--save", p.save, "Keep the fields NAME_prediction, NAME_trust and NAME_decision")
      .RunsModel();
  auto [trust, t] = akin.Add("trust", "Show the neighbours behind a prediction's trust", RunTrust);
  trust.Required("NAME", "", t.name, "The classifier")
      .Required("IMAGE", "", t.image, "The image")
      .Option("--accuracy", "A", t.accuracy, accuracy)
      .Option("-o,--output", "FILE.html", t.page, "Where to draw them")
      .RunsModel();
  auto [review, r] =
      akin.Add("review", "List the referred images, or answer for some and retrain", RunReview);
  review.Required("NAME", "", r.name, "The classifier")
      .Option("IMAGE", "", r.images, "The images to answer for")
      .Flag("--confirm", r.confirm, "Their predictions are right")
      .Option("--as", "CLASS", r.label, "They are of this class")
      .Option("--accuracy", "A", r.accuracy, accuracy)
      .Option("-k", "N", r.count, "How many to list");
}

}  // namespace akin
