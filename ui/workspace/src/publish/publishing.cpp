#include "workspace/publishing.h"

#include <format>

#include "retrieval/base/error.h"
#include "retrieval/published/publish.h"
#include "teach/learning.h"
#include "workspace/hiding.h"

namespace akin {

PublishReport PublishLibrary(Workspace& workspace, const PublishedName& where,
                             const std::function<void(std::size_t, std::size_t)>& on_progress) {
  const Resolver resolver(workspace);
  const auto images = resolver.Resolve({}).among;
  PublishReport report{images->size()};
  PublishOptions options{
      // No published image has it, so a filter on it would silently find nothing.
      .withheld = std::string(kHiddenField),
      .precision = workspace.precision() == Precision::kExact ? "exact" : "fast",
      .on_progress = [&](std::size_t sent) { on_progress(sent, images->size()); }};
  for (const ConceptSummary& summary : ListConcepts(workspace.library())) {
    try {
      options.concepts.emplace(summary.name, LearnAxis(resolver, summary.name));
    } catch (const Error& error) {
      report.left_out.emplace_back(error.what());
    }
  }
  report.concepts = options.concepts.size();
  Publish(workspace.library(), resolver.collection(), *images, {where.name, where.servers},
          options);
  return report;
}

void WithdrawLibrary(const PublishedName& where) {
  if (!Unpublish({where.name, where.servers})) {
    throw Error(std::format("nothing is published as '{}' on those servers", where.name));
  }
}

}  // namespace akin
