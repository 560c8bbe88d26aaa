#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "progress_line.h"
#include "workspace/json.h"
#include "workspace/workspace.h"

namespace akin {

// What every command shares: the library that it works on, and how it speaks.
class Console {
 public:
  // As the options set them.
  std::filesystem::path library;
  bool json = false;
  std::string device = "auto";

  // From --library or the environment; empty if neither names one.
  std::filesystem::path NamedLibrary() const;
  std::filesystem::path LibraryFolder() const;
  WorkspaceOptions Options(OpenMode mode = OpenMode::kExisting);

  // Opens the library the first time.
  Workspace& Open(OpenMode mode = OpenMode::kExisting);

  // The answer, on standard output: `value` under --json, and otherwise `text` if there is any.
  void Say(const Json& value, std::string_view text);

  // For people only. A table's first row is its header.
  void Line(std::string_view text);
  // Says nothing unless `file` is a plain one, since another may be standard output itself.
  void Wrote(const std::filesystem::path& file, std::string_view what);
  void Table(const std::vector<std::vector<std::string>>& rows);

  // One line on standard error.
  void Warn(std::string_view text);
  void WarnOfSkipped(std::span<const SkippedFile> skipped);

  ProgressLine& progress() { return progress_; }

 private:
  ProgressLine progress_;
  std::unique_ptr<Workspace> workspace_;
};

template <typename T>
Json OrNull(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

Json ToJson(std::span<const SkippedFile> skipped);

// `count` numbers with commas between. Throws UsageError, which shows `form`, for anything else.
std::vector<double> ParseNumbers(std::string_view text, std::size_t count, std::string_view form);
Rect ParseRect(std::string_view text);

}  // namespace akin
