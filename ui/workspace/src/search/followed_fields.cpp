#include <algorithm>
#include <cmath>
#include <map>

#include "retrieval/base/sample.h"
#include "retrieval/search/selection.h"
#include "workspace/searching.h"

namespace akin {
namespace {

constexpr std::size_t kResultsJudged = 50;
constexpr std::size_t kBackground = 500;
constexpr double kLeastShare = 0.3;
constexpr double kSignificance = 0.001;

using Tally = std::map<std::string, std::map<std::string, std::size_t>>;  // By field, then value.

// Reads specimen by specimen, so that the cost does not grow with the library.
Tally CountFields(const Library& library, std::span<const SpecimenId> specimens) {
  Tally tally;
  for (const SpecimenId specimen : specimens) {
    for (const FieldValue& value : ReadFields(library, specimen)) ++tally[value.field][value.value];
  }
  return tally;
}

// The chance of at least `hits` in `trials`.
double BinomialTail(std::size_t hits, std::size_t trials, double chance) {
  double term = std::pow(chance, trials);
  double tail = term;
  for (std::size_t k = trials; k > hits; --k) {
    term *= k / (trials - k + 1.0) * (1 - chance) / chance;
    tail += term;
  }
  return tail;
}

}  // namespace

std::vector<FollowedField> FollowedFields(Workspace& workspace, const Query& query,
                                          const std::vector<Result>& results) {
  std::vector<SpecimenId> first(std::min(results.size(), kResultsJudged));
  for (std::size_t i = 0; i < first.size(); ++i) first[i] = results[i].specimen;
  const Library& library = workspace.library();
  const auto searched = workspace.selection(query.where);
  const double sampled = std::min(searched->size(), kBackground);
  const auto background = workspace.Remember("background " + query.where, library.revision(), [&] {
    return CountFields(library, Sample<SpecimenId>(searched->ids(), kBackground));
  });

  std::multimap<double, FollowedField> by_chance;
  for (const auto& [field, counts] : CountFields(library, first)) {
    const auto& [value, hits] =
        *std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
    const auto usual = background->find(field);
    if (usual == background->end()) continue;
    const auto seen = usual->second.find(value);
    const double expected = (seen == usual->second.end() ? 1.0 : seen->second) / sampled;
    const double share = 1.0 * hits / first.size();
    // Any of the field's values could have been the commonest.
    const double chance = BinomialTail(hits, first.size(), expected) * usual->second.size();
    if (share >= kLeastShare && chance < kSignificance) {
      by_chance.emplace(chance, FollowedField{field, value, share, expected});
    }
  }
  std::vector<FollowedField> followed;
  followed.reserve(by_chance.size());
  for (auto& [chance, field] : by_chance) followed.push_back(std::move(field));
  return followed;
}

}  // namespace akin
