#pragma once

#include <memory>
#include <string>

#include "retrieval/search/query.h"

// Where the rest of the window meets explanations and the triage stage.

struct ImRect;

namespace akin {

struct App;
struct LibraryState;
struct Ui;

// Brings what is derived up to date, as Refresh does.
void RefreshTriage(App& app);

// While a participant sits a study, nothing else of the library is shown or answers a key.
bool InSitting(const LibraryState& library);
void DrawSitting(Ui& ui, const ImRect& area);

// In the details pane: the query beside `match`, with the parts that correspond lit,
void DrawMatchedParts(Ui& ui, const Result& match, float width);
// and the concepts in the focused image, with its prediction.
void DrawWhy(Ui& ui);

// The stage on which classifiers are trained, checked and put to work.
class TriagePanel {
 public:
  void Draw(Ui& ui, const ImRect& area);

 private:
  std::string typed_;  // A name, a class or a field: each page has one box at most.
  std::string new_field_;
  int page_ = 0;
};

}  // namespace akin
