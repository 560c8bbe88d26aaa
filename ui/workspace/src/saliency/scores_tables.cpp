// The scores of the saliency methods as JSON and as tables.

#include <format>

#include "retrieval/base/files.h"
#include "saliency/scores_page.h"
#include "workspace/exporting.h"

namespace akin {
namespace {

using Rows = std::vector<std::vector<std::string>>;

std::string Number(double value) { return std::format("{:.4f}", value); }

Json ToJson(const MeanFlipping& mean) { return {{"images", mean.images}, {"curve", mean.curve}}; }

Rows ScoreRows(const SaliencyScores& scores) {
  const auto word = [](std::optional<bool> beats) { return !beats ? "" : *beats ? "yes" : "no"; };
  Rows rows{{"method", "score", "mean", "low", "high", "images", "beats_random", "beats_blob"}};
  for (const ScoredMethod& method : scores.methods) {
    for (const auto& [measure, score] : method.scores) {
      const auto& [mean, low, high, count] = score.interval;
      rows.push_back({method.name, std::string(EntryOf(measure).name), Number(mean), Number(low),
                      Number(high), std::to_string(count), word(score.beats_random),
                      word(score.beats_blob)});
    }
  }
  return rows;
}

Rows CurveRows(const SaliencyScores& scores) {
  Rows rows{{"method", "class", "images", "replaced", "confidence"}};
  for (const ScoredMethod& method : scores.methods) {
    const auto add = [&](const std::string& label, const MeanFlipping& mean) {
      for (std::size_t i = 0; i < kFlippedShares.size(); ++i) {
        rows.push_back({method.name, label, std::to_string(mean.images),
                        std::format("{}", kFlippedShares[i]), Number(mean.curve[i])});
      }
    };
    if (method.flipping.images > 0) add("", method.flipping);
    for (const auto& [label, mean] : method.flipping_by_class) add(label, mean);
  }
  return rows;
}

}  // namespace

Json ToJson(const ScoredMethod& method) {
  Json json{{"method", method.name},
            {"baseline", method.kind == ScoredMethod::Kind::kBaseline},
            {"scores", Json::object()}};
  for (const auto& [measure, score] : method.scores) {
    const auto& [mean, low, high, count] = score.interval;
    Json& entry = json["scores"][std::string(EntryOf(measure).name)];
    entry = {{"mean", mean}, {"low", low}, {"high", high}, {"images", count}};
    if (score.beats_random) entry["beats_random"] = *score.beats_random;
    if (score.beats_blob) entry["beats_blob"] = *score.beats_blob;
  }
  if (!method.verdict.empty()) json["verdict"] = method.verdict;
  if (method.flipping.images == 0) return json;
  json["flipping"] = ToJson(method.flipping);
  json["flipping"]["replaced"] = kFlippedShares;
  for (const auto& [label, mean] : method.flipping_by_class) {
    json["flipping"]["classes"][label] = ToJson(mean);
  }
  return json;
}

Rows TabulateScores(const SaliencyScores& scores, bool intervals) {
  Rows rows{{"method", "images"}};
  const auto& taken = scores.methods.back().scores;  // A baseline meets every image.
  for (const auto& [measure, score] : taken) {
    rows[0].emplace_back(intervals ? EntryOf(measure).title : EntryOf(measure).name);
  }
  for (const ScoredMethod& method : scores.methods) {
    rows.push_back({intervals ? method.title : method.name,
                    std::to_string(method.scores.at(MapMeasure::kSeconds).interval.count)});
    for (const auto& [measure, unused] : taken) {
      std::string& cell = rows.back().emplace_back();
      const auto found = method.scores.find(measure);
      if (found == method.scores.end()) continue;
      const auto& [interval, beats_random, beats_blob] = found->second;
      cell = std::format("{:.2f}", interval.mean);
      if (beats_random == true && beats_blob == true) cell += "*";
      if (intervals && measure != MapMeasure::kSeconds) {
        cell += std::format(" ({:.2f}\u00a0to\u00a0{:.2f})", interval.low, interval.high);
      }
    }
  }
  return rows;
}

void WriteSaliencyScores(Workspace& workspace, const SaliencyScores& scores,
                         const std::filesystem::path& folder) {
  MakeFolder(folder);
  ExportRows(workspace, ScoreRows(scores), folder / "scores.csv");
  ExportRows(workspace, CurveRows(scores), folder / "curves.csv");
  Json json{{"images", scores.images}, {"masked", scores.masked}};
  for (const ScoredMethod& method : scores.methods) json["methods"].push_back(ToJson(method));
  WriteFile(folder / "scores.json", DumpJson(std::move(json)) + "\n");
  ScoresPage(scores).Write(folder / "report.html");
}

}  // namespace akin
