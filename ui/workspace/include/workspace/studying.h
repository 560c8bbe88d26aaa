#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "workspace/explaining.h"

// A study of whether explanations help people to catch wrong predictions.

namespace akin {

struct StudyDesign {
  std::string classifier;
  std::size_t trials = 20;
  double wrong = 0.25;  // The share of trials whose prediction is planted.
  std::size_t seed = 1;
};

// Picks the images, evenly from the classes, and what is predicted for each. Every participant
// meets the same ones. Throws Error if the name is taken, since a study holds people's answers.
void CreateStudy(Workspace& workspace, const std::string& name, const StudyDesign& design);
std::vector<std::string> StudyNames(Workspace& workspace);
void RemoveStudy(Workspace& workspace, const std::string& name);

struct Rating {
  std::string_view key;
  std::string_view statement;
};
inline constexpr std::array kRatings{
    Rating{"helpful", "What the program showed helped me to decide."},
    Rating{"confident", "I am confident of my answers."}};
inline constexpr int kHighestRating = 5;  // From 1, for "not at all".

// What a participant may see, which is never the truth.
struct Trial {
  SpecimenId specimen{};
  std::string image;
  std::string prediction;
  std::optional<Explanation> explanation;
};

struct Sitting {
  std::string participant;  // Random, and all that is kept of who they are.
  bool explained = false;
  std::vector<std::string> classes;
  std::vector<Trial> trials;  // In this participant's order.
};

// A new participant, in whichever group is the smaller.
Sitting JoinStudy(Workspace& workspace, const std::string& name);

// `trial` counts from 0 in the participant's order. An answer cannot be changed.
void AnswerTrial(Workspace& workspace, const std::string& name, const std::string& participant,
                 std::size_t trial, const std::string& label, double seconds);
void RateStudy(Workspace& workspace, const std::string& name, const std::string& participant,
               const std::map<std::string, double>& ratings);

struct StudyGroup {
  std::string name;              // "prediction" or "explanation".
  std::size_t participants = 0;  // Those who answered anything.
  std::size_t answers = 0;
  std::size_t right = 0;
  std::size_t planted = 0;
  std::size_t caught = 0;  // Planted predictions that were not followed.
  std::optional<double> median_seconds;
  std::map<std::string, double> ratings;  // Means.
};

struct StudyReport {
  std::array<StudyGroup, 2> groups;
  std::vector<std::vector<std::string>> answers;  // A row each, under a header.

  std::vector<std::vector<std::string>> GroupRows() const;
};

StudyReport ReportStudy(Workspace& workspace, const std::string& name);

}  // namespace akin
