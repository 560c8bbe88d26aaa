#include <algorithm>
#include <format>

#include "study/records.h"
#include "workspace/wording.h"

namespace akin {
namespace {

std::optional<double> Median(std::vector<double> values) {
  if (values.empty()) return std::nullopt;
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

std::string Share(std::size_t part, std::size_t whole) {
  return whole > 0 ? std::format("{} ({} of {})", Percent(1.0 * part / whole), part, whole) : "–";
}

std::string RatingText(const std::map<std::string, double>& ratings, const Rating& rating) {
  const auto found = ratings.find(std::string(rating.key));
  return found != ratings.end() ? std::format("{:.3g}", found->second) : "";
}

}  // namespace

StudyReport ReportStudy(Workspace& workspace, const std::string& name) {
  const Library& library = workspace.library();
  const StudyPlan plan = ReadPlan(library, name);
  const std::vector<Participant> participants = ReadParticipants(library, name);
  StudyReport report{
      {StudyGroup{"prediction"}, StudyGroup{"explanation"}},
      {{"participant", "group", "trial", "path", "truth", "prediction", "answer", "seconds"}}};
  for (const Rating& rating : kRatings) report.answers[0].emplace_back(rating.key);

  for (const bool explained : {false, true}) {
    StudyGroup& group = report.groups[explained];
    std::vector<double> seconds;
    std::map<std::string, int> raters;
    for (const Participant& participant : participants) {
      if (participant.explained != explained) continue;
      const std::size_t before = group.answers;
      for (std::size_t i = 0; i < participant.order.size(); ++i) {
        const auto& [specimen, truth, shown] = plan.trials[participant.order[i]];
        const TrialAnswer& answer = participant.answers[i];
        if (answer.label.empty()) continue;
        ++group.answers;
        if (answer.label == truth) ++group.right;
        if (shown != truth) ++group.planted;
        if (shown != truth && answer.label != shown) ++group.caught;
        seconds.push_back(answer.seconds);
        report.answers.push_back({participant.id, group.name, std::to_string(i + 1),
                                  library.Describe(specimen).name, truth, shown, answer.label,
                                  std::format("{:.2f}", answer.seconds)});
        for (const Rating& rating : kRatings) {
          report.answers.back().push_back(RatingText(participant.ratings, rating));
        }
      }
      if (group.answers == before) continue;
      ++group.participants;
      for (const auto& [key, value] : participant.ratings) {
        group.ratings[key] += value;
        ++raters[key];
      }
    }
    for (auto& [key, sum] : group.ratings) sum /= raters[key];
    group.median_seconds = Median(std::move(seconds));
  }
  return report;
}

std::vector<std::vector<std::string>> StudyReport::GroupRows() const {
  std::vector<std::vector<std::string>> rows{
      {"shown", "participants", "right", "wrong predictions caught", "median seconds"}};
  for (const Rating& rating : kRatings) rows[0].emplace_back(rating.key);
  for (const StudyGroup& group : groups) {
    rows.push_back({group.name, std::to_string(group.participants),
                    Share(group.right, group.answers), Share(group.caught, group.planted),
                    group.median_seconds ? std::format("{:.1f}", *group.median_seconds) : "–"});
    for (const Rating& rating : kRatings) rows.back().push_back(RatingText(group.ratings, rating));
  }
  return rows;
}

}  // namespace akin
