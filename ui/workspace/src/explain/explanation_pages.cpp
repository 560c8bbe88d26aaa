#include <format>

#include "report/figures.h"
#include "workspace/explaining.h"
#include "workspace/exporting.h"
#include "workspace/wording.h"

namespace akin {
namespace {

void AddPrototypes(Workspace& workspace, Page& page, const ConceptFinding& finding,
                   const std::string& verdict) {
  std::vector<Figure> figures;
  for (const auto& example : finding.neighbours) {
    const bool own_picture = !example->picture.empty() || !example->specimen;
    figures.push_back(
        {own_picture ? example->picture : workspace.library().Thumbnail(*example->specimen),
         {finding.name, std::filesystem::path(example->image).filename().string()}});
  }
  page.AddParagraph(finding.name + ": " + verdict);
  page.AddFigures(figures);
}

}  // namespace

void WriteExplanationPage(Workspace& workspace, std::span<const Explanation> explanations,
                          const std::filesystem::path& file) {
  RequireSafeOutput(workspace.library(), file);
  Page page("Explanations");
  for (const Explanation& explanation : explanations) {
    page.AddHeading(explanation.sentence);
    page.AddFigures({CaptionedFigure(workspace, explanation.image, {})});
    for (const ConceptFinding& finding : explanation.concepts) {
      if (!finding.present && !finding.disagrees) continue;
      AddPrototypes(
          workspace, page, finding,
          std::format("{} ({:+.2f}){}", finding.present ? "present" : "absent", finding.score,
                      finding.usual ? "; in " + Percent(*finding.usual) + " of the class" : ""));
    }
  }
  page.Write(file);
}

void WriteMatchPage(Workspace& workspace, const MatchExplanation& why,
                    const std::filesystem::path& file) {
  RequireSafeOutput(workspace.library(), file);
  Page page("Why this match");
  page.AddParagraph(std::format("Similarity {:.2f}. {}", why.similarity, why.sentence));
  const auto add_pair = [&](const std::optional<Rect>& left, const std::optional<Rect>& right) {
    page.AddFigures({CaptionedFigure(workspace, why.query.image, {"Query"}, left),
                     CaptionedFigure(workspace, why.match.image, {"Match"}, right)});
  };
  if (why.parts.empty()) add_pair({}, {});
  for (const auto& [query, match, similarity] : why.parts) {
    page.AddHeading(std::format("Parts that are {:.2f} alike", similarity));
    add_pair(query.box, match.box);
  }
  if (!why.match.concepts.empty()) page.AddHeading("Concepts, with their nearest prototypes");
  for (std::size_t i = 0; i < why.match.concepts.size(); ++i) {
    const ConceptFinding& left = why.query.concepts[i];
    const ConceptFinding& right = why.match.concepts[i];
    if (right.present) {
      AddPrototypes(workspace, page, right, left.present ? "in both" : "only in the match");
    } else if (left.present) {
      AddPrototypes(workspace, page, left, "only in the query");
    }
  }
  page.Write(file);
}

}  // namespace akin
