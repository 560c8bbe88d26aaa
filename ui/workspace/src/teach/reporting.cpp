// ReportConcept and GlanceAtConcept.

#include <algorithm>
#include <format>

#include "retrieval/base/sample.h"
#include "retrieval/base/text.h"
#include "retrieval/search/informative.h"
#include "teach/learning.h"
#include "teach/unconfirmed.h"
#include "workspace/teaching.h"

namespace akin {
namespace {

// Of more images than this, the next to label are chosen from a sample, which each answer draws
// anew, and from the top of the ranking, where a rare concept's boundary lies.
constexpr std::size_t kMostConsidered = 20'000;
constexpr std::size_t kTopConsidered = 200;

class Reporter {
 public:
  Reporter(Workspace& workspace, const std::string& name, const std::string& where)
      : resolver_(workspace), report_{GetConcept(workspace.library(), name)} {
    if (untaught()) {
      report_.quality.verdict = "No examples yet: add a few images that have it.";
      return;
    }
    examples_ = ReadConcept(resolver_, report_.summary);
    axis_ = Separate(examples_.labelled);
    among_ = resolver_.Resolve({.where = where}).among;
    Assess();
  }

  ConceptReport Glance() && {
    if (!untaught()) FindEnds(1);
    return std::move(report_);
  }

  ConceptReport Report(std::size_t count) && {
    if (untaught()) return std::move(report_);
    FindEnds(count);
    const Matrix taught = examples_.labelled.rows.topRows(std::ssize(examples_.stored));
    report_.label_next = resolver_.Describe(
        MostInformative(resolver_.collection(), Candidates(), taught, axis_.midpoint, count));
    report_.examples = std::move(examples_.stored);
    return std::move(report_);
  }

 private:
  bool untaught() const { return report_.summary.positives + report_.summary.negatives == 0; }

  void Assess() {
    report_.quality = AssessConcept(examples_.labelled, examples_.stored.size());
    report_.unconfirmed =
        UnconfirmedAmong(resolver_.workspace().library(), report_.summary.id, examples_.stored);
    if (report_.unconfirmed.empty()) return;
    report_.quality.reliable = false;  // The model chose them, so it is bound to tell them apart.
    report_.quality.verdict =
        std::format("Not confirmed yet: {} came from words. Say whether each has it.",
                    CountOf(report_.unconfirmed.size(), "example"));
  }

  std::vector<SpecimenId> AtEnd(float strength, std::size_t count) const {
    const Request request{.sliders = {{axis_, strength}}, .among = among_, .k = count};
    return IdsOf(Rank(resolver_.collection(), request).hits);
  }

  std::vector<Hit> Scored(std::span<const SpecimenId> ids) const {
    const std::vector<float> scores = resolver_.collection().AimScores({axis_.direction}, ids);
    std::vector<Hit> hits(ids.size());
    for (std::size_t i = 0; i < hits.size(); ++i) hits[i] = {ids[i], scores[i]};
    return hits;
  }

  void FindEnds(std::size_t count) {
    report_.most = resolver_.Describe(Scored(AtEnd(1, count)));
    report_.least = resolver_.Describe(Scored(AtEnd(-1, count)));
  }

  std::vector<Hit> Candidates() {
    auto ids = Sample<SpecimenId>(among_->ids(), kMostConsidered, examples_.stored.size());
    if (ids.size() < among_->size()) {
      std::ranges::copy(AtEnd(1, kTopConsidered), std::back_inserter(ids));
      std::ranges::sort(ids);
      ids.erase(std::ranges::unique(ids).begin(), ids.end());
    }
    std::ranges::sort(examples_.specimens);
    std::erase_if(
        ids, [&](SpecimenId id) { return std::ranges::binary_search(examples_.specimens, id); });
    return BestOf(Scored(ids), ids.size());
  }

  Resolver resolver_;
  ConceptReport report_;
  ConceptExamples examples_;
  Axis axis_;
  std::shared_ptr<const Selection> among_;
};

}  // namespace

ConceptReport ReportConcept(Workspace& workspace, const std::string& name, std::size_t count,
                            const std::string& where) {
  return Reporter(workspace, name, where).Report(count);
}

ConceptReport GlanceAtConcept(Workspace& workspace, const std::string& name) {
  return Reporter(workspace, name, "").Glance();
}

}  // namespace akin
