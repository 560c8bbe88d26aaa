#pragma once

#include <map>
#include <string>
#include <vector>

#include "workspace/studying.h"

namespace akin {

struct PlannedTrial {
  SpecimenId specimen{};
  std::string truth;
  std::string shown;
};

struct StudyPlan {
  std::string classifier;
  std::size_t seed = 0;
  std::vector<std::string> classes;
  std::vector<PlannedTrial> trials;
};

struct TrialAnswer {
  std::string label;  // Empty until it is given.
  double seconds = 0;
};

struct Participant {
  std::string id;
  bool explained = false;
  std::vector<std::size_t> order;    // Into the plan's trials.
  std::vector<TrialAnswer> answers;  // In that order.
  std::map<std::string, double> ratings;
};

// The readers throw Error for a name that is unknown.
StudyPlan ReadPlan(const Library& library, const std::string& study);
void WritePlan(Library& library, const std::string& study, const StudyPlan& plan);
Participant ReadParticipant(const Library& library, const std::string& study,
                            const std::string& id);
std::vector<Participant> ReadParticipants(const Library& library, const std::string& study);
void WriteParticipant(Library& library, const std::string& study, const Participant& participant);

}  // namespace akin
