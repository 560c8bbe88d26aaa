#include "app/session.h"

#include <algorithm>

#include "app/key_file.h"
#include "retrieval/base/error.h"
#include "retrieval/store/documents.h"

namespace akin {
namespace {

constexpr const char* kKind = "window";
constexpr const char* kName = "session";

// Months of work would otherwise make every step slow to save.
constexpr std::size_t kMostStepsKept = 300;
constexpr std::size_t kStepsKeptOfMore = 100;

History Shortened(const History& history) {
  if (history.steps().size() <= kMostStepsKept) return history;
  std::vector<std::size_t> line = history.Line();
  line.erase(std::ranges::find(line, history.position()) + 1, line.end());
  History shorter;
  for (const std::size_t step : std::span(line).last(std::min(line.size(), kStepsKeptOfMore))) {
    shorter.Push(history.steps()[step].query);
  }
  return shorter;
}

void ForEachValue(auto& session, const auto& visit) {
  visit("sort-field", session.sorting.field);
  visit("sort-concept", session.sorting.concept_name);
  visit("descending", session.sorting.descending);
  visit("top", session.top);
  visit("shown-field", session.shown_field);
  visit("map-concept", session.map_concept);
  visit("taught-concept", session.taught_concept);
}

}  // namespace

WorkSession ReadSession(const Library& library) {
  const KeyFile file(ReadDocument(library, kKind, kName).value_or(""));
  WorkSession session;
  ForEachValue(session, [&](const char* key, auto& value) { file.Get(key, value); });
  int stage = 0;
  file.Get("stage", stage);
  if (stage <= static_cast<int>(Stage::kTriage)) session.stage = static_cast<Stage>(stage);
  for (const std::string& folder : file.List("unfinished")) session.unfinished.emplace_back(folder);
  try {
    for (const std::string& json : file.List("history")) {
      session.history = std::make_shared<const History>(Shortened(History::FromJson(json)));
    }
  } catch (const Error&) {
    session.top = 0;
  }
  return session;
}

void WriteSession(Library& library, const WorkSession& session) {
  KeyFile file;
  ForEachValue(session, [&](const char* key, const auto& value) { file.Set(key, value); });
  file.Set("stage", static_cast<int>(session.stage));
  for (const auto& folder : session.unfinished) file.Append("unfinished", folder.string());
  file.Set("history", session.history->ToJson());
  WriteDocument(library, kKind, kName, file.Text());
}

}  // namespace akin
