#include <map>

#include "retrieval/base/error.h"
#include "retrieval/base/text.h"
#include "retrieval/search/selection.h"
#include "workspace/classifying.h"
#include "workspace/labelling.h"

namespace akin {

std::vector<ClassCount> CountClasses(Workspace& workspace, const CountOptions& options) {
  const auto labels = workspace.column(options.field);
  std::vector<std::shared_ptr<const Column>> columns;
  columns.reserve(options.by.size());
  for (const std::string& field : options.by) columns.push_back(workspace.column(field));
  std::map<std::pair<std::string, std::vector<std::string>>, ClassCount> cells;
  const auto cell = [&](SpecimenId id, const std::string& label) -> ClassCount& {
    std::vector<std::string> by;
    by.reserve(columns.size());
    for (const auto& column : columns) by.push_back(column->ValueOf(id));
    return cells.try_emplace({label, by}, label, by).first->second;
  };

  const bool predicts = !options.classifier.empty();
  const auto among = workspace.selection(options.where);
  for (const SpecimenId id : among->ids()) {
    if (!predicts || labels->CodeOf(id) != 0) ++cell(id, labels->ValueOf(id)).labelled;
  }
  if (predicts) {
    const std::string learned = GetClassifier(workspace, options.classifier).field;
    if (FoldCase(Trim(learned)) != FoldCase(labels->name)) {
      throw Error("the classifier '" + options.classifier + "' predicts '" + learned +
                  "'; count that field");
    }
    Predict(workspace, options.classifier, {.where = options.where, .accuracy = options.accuracy},
            [&](std::span<const Prediction> predictions) {
              for (const Prediction& prediction : predictions) {
                ClassCount& count = cell(prediction.specimen, prediction.label);
                ++(prediction.accepted ? count.accepted : count.referred);
              }
            });
  }
  std::vector<ClassCount> counts;
  counts.reserve(cells.size());
  for (auto& entry : cells) counts.push_back(std::move(entry.second));
  return counts;
}

std::vector<std::vector<std::string>> CountRows(const CountOptions& options,
                                                std::span<const ClassCount> counts) {
  std::vector<std::vector<std::string>> rows;
  const auto add = [&](const std::string& label, std::vector<std::string> row,
                       const std::vector<std::string>& numbers) {
    row.insert(row.begin(), label);
    row.insert(row.end(), numbers.begin(),
               options.classifier.empty() ? numbers.begin() + 1 : numbers.end());
    rows.push_back(std::move(row));
  };
  add(options.field, options.by,
      {options.classifier.empty() ? "images" : "labelled", "accepted", "referred"});
  for (const auto& [label, by, labelled, accepted, referred] : counts) {
    add(label, by, {std::to_string(labelled), std::to_string(accepted), std::to_string(referred)});
  }
  return rows;
}

}  // namespace akin
