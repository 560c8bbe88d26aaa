// akin cluster, akin grow, akin suspects and akin count.

#include <format>

#include "commands/commands.h"
#include "commands/verdicts.h"
#include "retrieval/base/error.h"
#include "retrieval/base/text.h"
#include "workspace/exporting.h"
#include "workspace/labelling.h"
#include "workspace/wording.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> NamesOf(std::span<const Result> results) {
  std::vector<std::string> names;
  for (const Result& result : results) names.push_back(result.name);
  return names;
}

struct ClusterArguments {
  std::string field;
  std::size_t count = 12;
};

void RunCluster(Console& console, const ClusterArguments& arguments) {
  const auto clusters = ClusterUnlabelled(console.Open(), arguments.field, arguments.count);
  if (clusters.empty()) console.Warn("no image lacks a label, so there is nothing to cluster");
  for (const auto& [size, core] : clusters) {
    console.Say({{"size", size}, {"core", NamesOf(core)}}, CountOf(size, "image") + ", around");
    for (const Result& result : core) console.Line("  " + result.name);
  }
}

struct GrowArguments {
  std::vector<std::string> seeds;
  std::string field;
  std::size_t count = 40;
  std::optional<std::string> label;
  std::vector<std::string> except;
  fs::path page;
};

void RunGrow(Console& console, const GrowArguments& arguments) {
  Workspace& workspace = console.Open();
  std::vector<Result> grown =
      GrowCluster(workspace, arguments.field, arguments.seeds, arguments.count);
  for (const std::string& image : arguments.except) {
    const auto id = workspace.library().Find(image);
    if (std::erase_if(grown, [&](const Result& result) { return result.specimen == id; }) == 0) {
      throw FileError(image, "is not on this page of the cluster; check the path");
    }
  }
  if (!arguments.page.empty()) WriteGrowthPage(workspace, grown, arguments.page);
  if (arguments.label) LabelImages(workspace, arguments.field, NamesOf(grown), *arguments.label);
  for (std::size_t i = 0; i < grown.size(); ++i) {
    console.Say(ToJson(grown[i]),
                std::format("{:>4}  {:.3f}  {}", i + 1, grown[i].score, grown[i].name));
  }
  if (arguments.label) {
    console.Line(
        std::format("labelled {} as {}", CountOf(grown.size(), "image"), *arguments.label));
  }
  console.Wrote(arguments.page, "the cluster");
}

struct SuspectsArguments {
  std::string field;
  std::string group;
  std::optional<std::size_t> count;
  fs::path page;
};

void RunSuspects(Console& console, const SuspectsArguments& arguments) {
  const auto suspects =
      FindSuspects(console.Open(), arguments.field, arguments.group, arguments.count);
  if (!arguments.page.empty()) WriteSuspectsPage(console.Open(), suspects, arguments.page);
  if (suspects.empty()) console.Line("No label looks wrong.");
  for (const Suspect& suspect : suspects) {
    Json json{{"path", suspect.name},
              {"label", suspect.label},
              {"suggestion", suspect.suggestion},
              {"probability", suspect.probability},
              {"neighbours", Json::array()}};
    for (const Witness& near : suspect.neighbours) json["neighbours"].push_back(ToJson(near));
    console.Say(
        json, std::format("{}: labelled {} ({} likely); looks like {}", suspect.name, suspect.label,
                          Percent(suspect.probability, 1), suspect.suggestion));
    for (const Witness& near : suspect.neighbours) {
      console.Line(std::format("  {}  {}", near.label, near.name));
    }
  }
  console.Wrote(arguments.page, "the suspects");
}

struct CountArguments {
  CountOptions options;
  fs::path file;
};

void RunCount(Console& console, const CountArguments& arguments) {
  const CountOptions& options = arguments.options;
  const std::vector<ClassCount> counts = CountClasses(console.Open(), options);
  const auto rows = CountRows(options, counts);
  if (!arguments.file.empty()) ExportRows(console.Open(), rows, arguments.file);
  for (const auto& [label, by, labelled, accepted, referred] : counts) {
    Json json{{"label", label}, {"by", by}, {"images", labelled + accepted + referred}};
    if (!options.classifier.empty()) {
      json.update({{"labelled", labelled}, {"accepted", accepted}, {"referred", referred}});
    }
    console.Say(json, "");
  }
  console.Table(rows);
  console.Wrote(arguments.file, "the counts");
}

}  // namespace

void AddLabelCommands(Command& akin) {
  const std::string field = "The field that holds the labels";
  auto [cluster, c] = akin.Add("cluster", "Cluster the unlabelled images", RunCluster);
  cluster.Required("--label", "FIELD", c.field, field).Option("-k", "N", c.count, "How many");
  auto [grow, g] =
      akin.Add("grow", "List, or label, the unlabelled images outward from some", RunGrow);
  grow.Required("IMAGE", "", g.seeds, "The cluster's core")
      .Required("--label", "FIELD", g.field, field)
      .Option("-k", "N", g.count, "The cut-off: how many to list")
      .Option("--as", "CLASS", g.label, "Give them this label")
      .Option("--except", "IMAGE", g.except, "Leave these out")
      .Option("-o,--output", "FILE.html", g.page, "Where to show them")
      .RunsModel();
  auto [suspects, s] = akin.Add("suspects", "List the labels that are probably wrong", RunSuspects);
  suspects.Required("--label", "FIELD", s.field, field)
      .Option("--group", "FIELD", s.group, "Images that must not vouch for each other")
      .Option("-k", "N", s.count, "How many [all that look wrong]")
      .Option("-o,--output", "FILE.html", s.page, "Where to show them");
  auto [count, n] = akin.Add("count", "Count the images of each class", RunCount);
  count.Required("--label", "FIELD", n.options.field, field)
      .Option("--by", "FIELD", n.options.by, "Count for each value of these too")
      .Option("--where", "FILTER", n.options.where, "Only these images")
      .Option("--classifier", "NAME", n.options.classifier, "Also count its predictions")
      .Option("--accuracy", "A", n.options.accuracy, "How accurate the accepted ones must be")
      .Option("-o,--output", "FILE.csv", n.file, "Where to write the counts");
}

}  // namespace akin
