#include "app/concept_change.h"

#include <map>

#include "retrieval/base/text.h"

namespace akin {
namespace {

struct ConceptContents {
  ConceptSummary summary;
  std::vector<StoredExample> examples;
};

std::optional<ConceptContents> ReadContents(const Library& library, const std::string& name) {
  for (const ConceptSummary& summary : ListConcepts(library)) {
    if (FoldCase(summary.name) == FoldCase(Trim(name))) {
      return ConceptContents{summary, ReadExamples(library, summary.id)};
    }
  }
  return std::nullopt;
}

auto Identity(const StoredExample& example) {
  const Rect region = example.region.value_or(Rect{});
  return std::tuple(example.image, region.x, region.y, region.width, region.height);
}

ConceptStep StepBetween(const std::optional<ConceptContents>& from,
                        const std::optional<ConceptContents>& to, const std::string& name) {
  if (!to) return {{name}, /*removes=*/true};
  std::map<decltype(Identity({})), StoredExample> left;
  if (from) {
    for (const StoredExample& example : from->examples) left.emplace(Identity(example), example);
  }
  ConceptUpdate update{to->summary.name, to->summary.opposite};
  for (const StoredExample& example : to->examples) {
    const auto old = left.extract(Identity(example));
    if (!old || old.mapped().positive != example.positive) update.examples.push_back(example);
  }
  for (auto& [identity, example] : left) update.removed.push_back(std::move(example));
  return {std::move(update)};
}

}  // namespace

void ConceptStep::Take(Library& library) const {
  removes ? RemoveConcept(library, update.name) : UpdateConcepts(library, {&update, 1});
}

ConceptChange RecordChange(const Library& library, const std::string& name,
                           const std::function<void()>& change) {
  const auto before = ReadContents(library, name);
  change();
  const auto after = ReadContents(library, name);
  return {StepBetween(after, before, name), StepBetween(before, after, name)};
}

}  // namespace akin
