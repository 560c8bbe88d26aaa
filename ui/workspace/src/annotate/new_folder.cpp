#include "annotate/new_folder.h"

#include <algorithm>
#include <array>
#include <format>

#include "retrieval/base/error.h"
#include "retrieval/base/files.h"
#include "retrieval/base/text.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

bool NamesDevice(const std::string& name) {
  const std::string stem = FoldCase(name.substr(0, name.find('.')));
  return std::ranges::any_of(std::array{"con", "prn", "aux", "nul", "com?", "lpt?"},
                             [&](const char* device) { return MatchesPattern(stem, device); });
}

}  // namespace

NewFolder::NewFolder(const fs::path& path) {
  if (path.empty()) throw UsageError("the folder's name is empty");
  made_ = MakeFolder(path);
  path_ = fs::canonical(path);
  std::error_code error;
  if (!fs::is_empty(path_, error)) {
    throw FileError(path, "holds files already; export to a new or empty folder");
  }
}

NewFolder::~NewFolder() {
  if (kept_) return;
  std::error_code ignored;
  for (const fs::path& entry : entries_) fs::remove_all(path_ / entry, ignored);
  if (made_) fs::remove(path_, ignored);
}

fs::path NewFolder::Place(const fs::path& file) {
  const std::scoped_lock lock(placing_);
  entries_.insert(*file.begin());
  fs::path whole = path_ / file;
  MakeFolder(whole.parent_path());
  return whole;
}

std::string WithoutSigns(std::string_view text) {
  constexpr std::size_t kLongest = 110;  // Two fit in one name.
  constexpr std::string_view kForbidden = R"(<>:"/\|?*)";
  std::string name = Printable(text);
  while (name.size() > kLongest || !IsUtf8(name)) name.resize(std::min(name.size() - 1, kLongest));
  std::ranges::replace_if(
      name, [&](unsigned char c) { return c < ' ' || kForbidden.find(c) != kForbidden.npos; }, '_');
  // Windows drops a last dot or space.
  if (name.ends_with('.') || name.ends_with(' ')) name.back() = '_';
  return name;
}

std::string SafeNames::Take(std::string_view text, std::string_view extension) {
  std::string stem = WithoutSigns(text);
  // A leading dot hides a file, and a leading dash reads as an option.
  if (stem.empty() || stem[0] == '.' || stem[0] == '-' || NamesDevice(stem)) stem.insert(0, "_");
  std::string name = stem + std::string(extension);
  std::size_t& uses = uses_[FoldCase(name)];
  while (++uses > 1) {
    name = std::format("{}-{}{}", stem, uses, extension);
    if (uses_.try_emplace(FoldCase(name), 1).second) break;
  }
  return name;
}

}  // namespace akin
