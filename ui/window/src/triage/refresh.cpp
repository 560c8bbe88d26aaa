#include <algorithm>
#include <tuple>
#include <utility>

#include "app/derive.h"
#include "triage/actions.h"
#include "triage/hooks.h"
#include "triage/tidy_actions.h"

namespace akin {
namespace {

constexpr std::size_t kQueuedAhead = 12;
constexpr std::size_t kExamplesPerAnswer = 250;
constexpr std::size_t kClusters = 12;
constexpr std::size_t kImagesPerPage = 40;
constexpr std::size_t kMostSuspects = 200;

void RefreshWhy(App& app, const ClassifierSummary& classifier) {
  const LibraryState& library = app.library();
  const std::string image = library.FocusedImage();
  if (image.empty() || !app.state.preferences.looks.side_panes) return;
  const std::string query = library.query.image == image ? "" : library.query.image;
  const std::optional<Rect> region = RegionBox(library.query);
  Derive(app, TriageOf(app).why, app.studies,
         std::tuple(image, query, region, classifier.stamp, library.revision.concepts,
                    library.settled_specimens),
         [=, name = classifier.name](Workspace& workspace) {
           MatchExplanation why;
           if (!query.empty()) why = ExplainMatch(workspace, query, region, image);
           why.match = Explain(workspace, image, {name});
           return why;
         });
}

// One answer among thousands of labels hardly moves the head, so there it learns from several at
// once. Any other edit, such as an undo, is followed without delay.
bool AwaitsMoreAnswers(const LibraryState& library, const ClassifierSummary& classifier) {
  const TriageState& triage = TriageOf(library);
  if (library.session.stage != Stage::kTriage || triage.choices.page != TriagePage::kReview ||
      triage.review.queue.empty() || !triage.learned_fields) {
    return false;
  }
  const auto answers = std::ranges::count_if(triage.review.answered, [&](const auto& answer) {
    return answer.second > *triage.learned_fields;
  });
  const std::int64_t edits = library.revision.fields - *triage.learned_fields;
  return edits <= answers &&
         std::cmp_less(edits, std::min(classifier.examples / kExamplesPerAnswer, kQueuedAhead));
}

void RefreshReview(App& app, const ClassifierSummary& classifier) {
  const LibraryState& library = app.library();
  TriageState& triage = TriageOf(app);
  ReviewState& review = triage.review;
  const std::string name = classifier.name;
  const double accuracy = triage.choices.accuracy;
  // In steps, so that not every skip predicts again.
  const std::size_t count = (3 + review.skipped.size() / kQueuedAhead) * kQueuedAhead;
  const std::int64_t known =
      AwaitsMoreAnswers(library, classifier) ? *triage.learned_fields : library.revision.fields;
  if (!triage.training && !triage.classifiers.pending()) {
    Derive(app, review.referred, app.chores,
           std::tuple(classifier.stamp, accuracy, count, known, library.settled_specimens),
           [=](Workspace& workspace) {
             const std::int64_t fields = workspace.library().revision().fields;
             return ReviewState::Referred{QueueForReview(workspace, name, accuracy, count), fields};
           });
  }
  // The image in view stays, whatever arrives: a key is on its way to answer for it.
  review.queue.resize(std::min<std::size_t>(review.queue.size(), 1));
  for (const Prediction& prediction : review.referred->queue.first) {
    const auto answer = review.answered.find(prediction.name);
    const bool answered =
        answer != review.answered.end() && answer->second > review.referred->fields;
    if (!answered && !review.skipped.contains(prediction.name) &&
        review.queue.size() < kQueuedAhead &&
        (review.queue.empty() || review.queue.front().name != prediction.name)) {
      review.queue.push_back(prediction);
    }
  }
  if (review.queue.empty()) return;
  Derive(app, review.asked, app.studies,
         std::tuple(review.queue.front().name, library.revision.concepts),
         [=, asked = review.queue.front()](Workspace& workspace) {
           return ReviewState::Case{Explain(workspace, asked.name, {name, asked.label}),
                                    ViewTrust(workspace, name, asked.name, accuracy)};
         });
}

void RefreshBulk(App& app) {
  const LibraryState& library = app.library();
  BulkState& bulk = TriageOf(app).bulk;
  const std::string field = TriageOf(app).choices.field;
  Derive(app, bulk.clusters, app.studies, library.settled_specimens,
         [field](Workspace& workspace) { return ClusterUnlabelled(workspace, field, kClusters); });
  if (bulk.seeds.empty() && !bulk.clusters.pending() && !bulk.clusters->empty()) {
    GrowFrom{bulk.clusters->front().core}.ApplyTo(app);
  }
  if (bulk.seeds.empty()) return;
  Derive(app, bulk.page, app.studies, std::tuple(bulk.seeds, library.revision.fields),
         [field, seeds = bulk.seeds, left_out = bulk.left_out](Workspace& workspace) {
           auto page = GrowCluster(workspace, field, seeds, kImagesPerPage + left_out.size());
           std::erase_if(page, [&](const Result& image) { return left_out.contains(image.name); });
           page.resize(std::min(page.size(), kImagesPerPage));
           return page;
         });
}

void RefreshStudy(App& app) {
  TriageState& triage = TriageOf(app);
  Derive(app, triage.studies, app.edits, triage.changes, StudyNames);
  std::string& study = triage.choices.study;
  if (study.empty() && !triage.studies->empty()) study = triage.studies->front();
  if (study.empty()) return;
  Derive(app, triage.study_report, app.edits, std::tuple(study, triage.changes),
         [study = study](Workspace& workspace) { return ReportStudy(workspace, study); });
}

void RefreshPage(App& app, const ClassifierSummary* classifier) {
  const LibraryState& library = app.library();
  TriageState& triage = TriageOf(app);
  const TriageChoices choices = triage.choices;
  if (choices.page == TriagePage::kBulk) RefreshBulk(app);
  if (choices.page == TriagePage::kCopies) RefreshCopies(app);
  if (choices.page == TriagePage::kMerge) RefreshMerging(app);
  if (choices.page == TriagePage::kStudy) RefreshStudy(app);
  if (choices.page == TriagePage::kSuspects && library.catalog->HasField(choices.field)) {
    Derive(app, triage.suspects, app.chores, library.settled_specimens,
           [choices](Workspace& workspace) {
             auto suspects = FindSuspects(workspace, choices.field, choices.group, std::nullopt);
             suspects.resize(std::min(suspects.size(), kMostSuspects));
             return suspects;
           });
  }
  if (classifier == nullptr) return;
  if (choices.page == TriagePage::kReview) RefreshReview(app, *classifier);
  if (choices.page == TriagePage::kClasses && !library.catalog->concepts.empty()) {
    Derive(app, triage.classes, app.studies,
           std::tuple(classifier->stamp, library.revision.concepts, choices.published,
                      choices.expert_table),
           [choices](Workspace& workspace) {
             return TabulateClasses(
                 workspace, {.classifier = choices.classifier, .published = choices.published},
                 choices.expert_table);
           });
  }
}

}  // namespace

const ClassifierSummary* TriageState::Chosen() const {
  const auto found = std::ranges::find(*classifiers, choices.classifier, &ClassifierSummary::name);
  return found != classifiers->end() ? &*found : nullptr;
}

TriageState& TriageOf(App& app) {
  std::shared_ptr<TriageState>& triage = app.library().triage;
  if (!triage) triage = std::make_shared<TriageState>();
  return *triage;
}

const TriageState& TriageOf(const LibraryState& library) {
  static const TriageState blank;
  return library.triage ? *library.triage : blank;
}

bool InSitting(const LibraryState& library) { return TriageOf(library).sitting.has_value(); }

void RefreshTriage(App& app) {
  const LibraryState& library = app.library();
  TriageState& triage = TriageOf(app);
  const bool on_stage = library.session.stage == Stage::kTriage;
  if (!on_stage || triage.choices.page != TriagePage::kCopies) StopFindingCopies(app);
  Derive(app, triage.classifiers, app.lookups, std::tuple(triage.changes, on_stage),
         ListClassifiers);
  if (triage.classifiers.pending()) return;
  TriageChoices& choices = triage.choices;
  if (triage.Chosen() == nullptr && !triage.classifiers->empty()) {
    choices.classifier = triage.classifiers->front().name;
  }
  const ClassifierSummary* classifier = triage.Chosen();
  // Indexing changes fields with every batch, and none of them is an answer.
  if (classifier != nullptr && !triage.training && (on_stage || !library.indexing) &&
      triage.learned_fields && triage.learned_fields != library.revision.fields &&
      !AwaitsMoreAnswers(library, *classifier)) {
    RetrainClassifier{}.ApplyTo(app);
  }
  if (!on_stage) return RefreshWhy(app, classifier != nullptr ? *classifier : ClassifierSummary());
  if (choices.field.empty()) {
    const std::string shown = library.ShownField();
    choices.field = classifier != nullptr ? classifier->field : shown != "path" ? shown : "label";
  }
  RefreshPage(app, classifier);
}

}  // namespace akin
