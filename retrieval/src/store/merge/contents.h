#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "store/merge/files.h"

namespace akin {

// A vector, with its regions and thumbnail, that the library lacks.
struct Transfer {
  MergeSource* source = nullptr;
  SpecimenId from{};
  std::size_t row = 0;
  SpecimenId to{};
  bool is_part = false;
  bool is_later_page = false;
};

// Copies files' specimens, fields and annotations, and notes which vectors must follow. It works
// inside the caller's transactions, which must all be on `connection`.
class ContentsCopier {
 public:
  explicit ContentsCopier(Connection& connection);

  // Returns how many specimens the file has.
  std::size_t Copy(const SourceFile& file, const PlacedFile& placed);

  std::vector<Transfer> TakeTransfers() { return std::move(transfers_); }
  std::size_t kept() const { return kept_; }

 private:
  struct Held {
    SpecimenId id{};
    bool is_alike = false;  // It has the source's rectangle, and is retired only if that one is.
    bool has_vector = false;
  };
  std::optional<Held> Find(FileId file, const SourceSpecimen& specimen);
  SpecimenId CopySpecimen(const SourceFile& file, const PlacedFile& placed, bool is_slide,
                          const SourceSpecimen& specimen);
  void CopyLabels(const SourceSpecimen& specimen, SpecimenId to);
  void CopyAnnotation(const SourceAnnotation& annotation, FileId to);

  std::vector<Transfer> transfers_;
  std::vector<bool> awaited_;  // By Slot: those that a transfer is for.
  std::map<SourceValue::Origin, EditId> edits_;
  FileId latest_{};
  std::size_t kept_ = 0;
  FileRows rows_;
  Sql find_;
  Sql put_;
  Sql drop_path_values_;
  Sql find_label_;
  Sql add_edit_;
  Sql put_label_;
  Sql put_slide_;
  Sql add_annotation_source_;
  Sql add_annotation_;
  Sql add_heir_;
};

}  // namespace akin
