#pragma once

#include <string>

#include "triage/state.h"

namespace akin {

struct ChooseInTriage {
  TriageChoices choices;
  void ApplyTo(App& app) const;
};

// On the chosen field.
struct TrainClassifier {
  std::string name;
  void ApplyTo(App& app) const;
};

// The chosen classifier, by its own recipe; with a report unless `page` is empty.
struct RetrainClassifier {
  std::filesystem::path page;
  void ApplyTo(App& app) const;
};

struct DeleteClassifier {
  void ApplyTo(App& app) const;
};

struct AskForTriageFile {
  enum class Purpose { kReport, kCounts, kExpertTable, kAnswers };
  Purpose purpose = Purpose::kReport;
  void ApplyTo(App& app) const;
};

// To the image that the review queue asks about.
struct AnswerReview {
  enum class Verdict { kConfirm, kRunnerUp, kLabel, kSkip };
  Verdict verdict = Verdict::kSkip;
  std::string label;
  void ApplyTo(App& app) const;
};

struct ClusterAgain {
  void ApplyTo(App& app) const;
};

struct GrowFrom {
  std::vector<Result> core;
  void ApplyTo(App& app) const;
};

// Puts the cut-off after an image of the page, or else leaves that one image out or takes it back.
struct TrimCluster {
  std::size_t index = 0;
  bool only_this = false;
  void ApplyTo(App& app) const;
};

struct LabelPage {
  std::string label;
  void ApplyTo(App& app) const;
};

// An empty label keeps the one that it has.
struct SettleSuspect {
  std::string image;
  std::string label;
  void ApplyTo(App& app) const;
};

struct StartStudy {
  std::string name;
  void ApplyTo(App& app) const;
};

struct BeginSitting {
  void ApplyTo(App& app) const;
};

// A trial's class, or else a rating.
struct AnswerInSitting {
  std::size_t choice = 0;
  void ApplyTo(App& app) const;
};

struct LeaveSitting {
  void ApplyTo(App& app) const;
};

}  // namespace akin
