// A study is one document, and each participant another, so that several can answer at once.

#include "study/records.h"

#include <format>

#include "retrieval/base/error.h"
#include "retrieval/base/text.h"
#include "retrieval/store/documents.h"
#include "workspace/json.h"

namespace akin {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PlannedTrial, specimen, truth, shown)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StudyPlan, classifier, seed, classes, trials)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TrialAnswer, label, seconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Participant, id, explained, order, answers, ratings)

namespace {

constexpr std::string_view kKind = "study";

std::string ParticipantKind(const std::string& study) {
  return std::format("participant in {}", Trim(study));
}

}  // namespace

StudyPlan ReadPlan(const Library& library, const std::string& study) {
  const auto text = ReadDocument(library, kKind, Trim(study));
  if (!text)
    throw Error(std::format("there is no study '{}'; `akin study list` shows them", study));
  return ParseJson(*text).get<StudyPlan>();
}

void WritePlan(Library& library, const std::string& study, const StudyPlan& plan) {
  WriteDocument(library, kKind, Trim(study), DumpJson(plan));
}

Participant ReadParticipant(const Library& library, const std::string& study,
                            const std::string& id) {
  const auto text = ReadDocument(library, ParticipantKind(study), id);
  if (!text) {
    throw Error(std::format("the study '{}' has no participant '{}'; use the id that joining gave",
                            study, id));
  }
  return ParseJson(*text).get<Participant>();
}

std::vector<Participant> ReadParticipants(const Library& library, const std::string& study) {
  std::vector<Participant> participants;
  for (const std::string& id : DocumentNames(library, ParticipantKind(study))) {
    participants.push_back(ReadParticipant(library, study, id));
  }
  return participants;
}

void WriteParticipant(Library& library, const std::string& study, const Participant& participant) {
  WriteDocument(library, ParticipantKind(study), participant.id, DumpJson(participant));
}

std::vector<std::string> StudyNames(Workspace& workspace) {
  return DocumentNames(workspace.library(), kKind);
}

void RemoveStudy(Workspace& workspace, const std::string& name) {
  Library& library = workspace.library();
  ReadPlan(library, name);
  for (const std::string& id : DocumentNames(library, ParticipantKind(name))) {
    RemoveDocument(library, ParticipantKind(name), id);
  }
  RemoveDocument(library, kKind, Trim(name));
}

}  // namespace akin
