// ViewTrust, and its page.

#include <algorithm>
#include <cmath>
#include <format>
#include <map>

#include "classify/classifier.h"
#include "report/figures.h"
#include "workspace/exporting.h"
#include "workspace/viewing.h"

namespace akin {
namespace {

constexpr std::size_t kEachClass = 25;

// The first two coordinates are along the `spanning` steps, and the third is whichever other
// direction shows the most.
Matrix PlaceSteps(const Matrix& steps, const Matrix& spanning) {
  const Matrix plane = Orthonormalize(spanning);
  Matrix places = Matrix::Zero(steps.rows(), 3);
  Matrix rest = steps;
  if (plane.rows() > 0) {
    places.leftCols(plane.rows()) = Similarities(steps, plane);
    rest -= Similarities(places.leftCols(plane.rows()), plane.transpose());
  }
  const auto [axes, squares] = FindPrincipalAxes(rest.transpose());
  places.col(2) = axes.row(0).transpose() * std::sqrt(squares[0] * steps.cols());
  if (places.col(2).sum() < 0) places.col(2) *= -1;  // Above the floor.
  return places;
}

// Seen from above and to one side, with a stalk from each point to the witnesses' plane.
Scatter AsScatter(const TrustView& view) {
  const auto flatten = [](float x, float y, float z) {
    return Point{0.87 * x - 0.5 * y, -0.25 * x - 0.43 * y - 0.87 * z};
  };
  const Prediction& prediction = view.prediction;
  Scatter scatter{{"the image", prediction.label, prediction.other ? prediction.other->label : ""},
                  {{.at = {0, 0}, .foot = {0, 0}, .large = true}}};
  for (const auto& [witness, place] : view.points) {
    const bool measured = (prediction.own && witness.specimen == prediction.own->specimen) ||
                          (prediction.other && witness.specimen == prediction.other->specimen);
    scatter.dots.push_back({flatten(place[0], place[1], place[2]),
                            measured ? Point{} : flatten(place[0], place[1], 0),
                            witness.label == prediction.label ? 1U : 2U, measured});
  }
  return scatter;
}

}  // namespace

TrustView ViewTrust(Workspace& workspace, const std::string& name, const std::string& image,
                    double accuracy) {
  const Resolver resolver(workspace);
  const auto classifier = LoadClassifier(resolver, name);
  const Specimen specimen = Locate(&workspace.library(), image);
  TrustView view{classifier->Predict(resolver, {&specimen, 1}, accuracy).front()};
  const Vector origin = AsVector(resolver.WholeVector(specimen));
  const auto steps_to = [&](const std::vector<SpecimenId>& ids) {
    return Matrix(StoredVectors(resolver.collection(), ids).rowwise() - origin.transpose());
  };

  std::vector<SpecimenId> witnesses;
  std::map<std::string, std::size_t> room;
  for (const auto& witness : {view.prediction.own, view.prediction.other}) {
    if (!witness) continue;
    witnesses.push_back(witness->specimen);
    room[witness->label] = std::max(kEachClass, classifier->recipe.fit.trust.neighbour);
  }
  std::vector<SpecimenId> plotted;
  for (const auto [row, distance] : classifier->neighbours.Around(origin)) {
    const SpecimenId id = classifier->specimens[row];
    const std::string& label = classifier->summary.classes[classifier->labels[row]];
    if (id == specimen.id || room[label] == 0) continue;
    --room[label];
    plotted.push_back(id);
    view.points.push_back({{id, workspace.library().Describe(id).name, label, distance}});
  }
  if (plotted.empty()) return view;
  const Matrix places = PlaceSteps(steps_to(plotted), steps_to(witnesses));
  for (Eigen::Index i = 0; i < places.rows(); ++i) {
    view.points[i].place = {places(i, 0), places(i, 1), places(i, 2)};
  }
  return view;
}

void WriteTrustPage(Workspace& workspace, const TrustView& view,
                    const std::filesystem::path& file) {
  const Prediction& prediction = view.prediction;
  RequireSafeOutput(workspace.library(), file);
  Page page("Trust in a prediction");
  page.AddTable(
      {{"Prediction", "Probability", "Trust score", "Trust", "Decision"},
       {prediction.label, std::format("{:.3f} ± {:.3f}", prediction.probability, prediction.spread),
        std::format("{:.3f}", prediction.trust_score), std::format("{:.3f}", prediction.trust),
        prediction.accepted ? "accept" : "refer"}});
  std::vector figures{CaptionedFigure(workspace, prediction.name, {"The image"})};
  for (const auto& witness : {prediction.own, prediction.other}) {
    if (witness) figures.push_back(WitnessFigure(workspace, *witness));
  }
  page.AddFigures(figures);
  page.AddHeading("Its neighbours in three dimensions");
  page.AddParagraph(
      "The image and the two neighbours above span the floor. Each other example stands on a stalk "
      "from it.");
  page.AddScatter(AsScatter(view));
  page.Write(file);
}

}  // namespace akin
