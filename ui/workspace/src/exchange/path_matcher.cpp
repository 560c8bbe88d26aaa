#include "exchange/path_matcher.h"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "retrieval/base/text.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

std::string WithForwardSlashes(std::string name) {
  std::ranges::replace(name, '\\', '/');
  return name;
}

class Matcher {
 public:
  Matcher(Workspace& workspace, std::span<const std::string> names)
      : workspace_(workspace), names_(names), found_(names.size()) {}

  // Each try is for the names that are still open.
  template <typename Spell>
  void TryPaths(const Spell& spell) {
    const std::vector<std::size_t> open = Open();
    std::vector<std::string> spellings;
    spellings.reserve(open.size());
    for (const std::size_t i : open) spellings.push_back(spell(names_[i]));
    const auto ids = workspace_.library().Find(spellings);
    for (std::size_t i = 0; i < ids.size(); ++i) {
      if (const auto& id = ids[i]) found_[open[i]].push_back(*id);
    }
  }

  // Compares names with the ends of the images' paths, from any slash or from one of `folders`.
  void TryEndings(std::string (*key_of)(std::string_view),
                  const std::set<std::string>& folders = {}) {
    std::unordered_multimap<std::string, std::size_t> wanted;
    for (const std::size_t i : Open()) {
      const fs::path name = WithForwardSlashes(std::string(Trim(names_[i])));
      wanted.emplace(key_of(name.lexically_normal().generic_string()), i);
    }
    if (wanted.empty()) return;
    const auto paths = workspace_.column("path");
    for (std::size_t slot = 0; slot < paths->codes.size(); ++slot) {
      const auto id = static_cast<SpecimenId>(slot);
      const std::string key = key_of(paths->ValueOf(id));
      for (std::size_t start = 0; start < key.size();
           start = std::min(key.find('/', start), key.size()) + 1) {
        if (!folders.empty() && !folders.contains(key.substr(0, start))) continue;
        auto [at, end] = wanted.equal_range(key.substr(start));
        for (; at != end && found_[at->second].size() < 2; ++at) found_[at->second].push_back(id);
      }
    }
  }

  PathMatches Finish() const {
    PathMatches matches;
    for (const auto& ids : found_) {
      matches.specimens.push_back(ids.size() == 1 ? std::optional(ids[0]) : std::nullopt);
      matches.ambiguous.push_back(ids.size() > 1);
    }
    return matches;
  }

 private:
  std::vector<std::size_t> Open() const {
    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < names_.size(); ++i) {
      if (found_[i].empty() && !names_[i].empty()) open.push_back(i);
    }
    return open;
  }

  Workspace& workspace_;
  std::span<const std::string> names_;
  std::vector<std::vector<SpecimenId>> found_;
};

}  // namespace

PathMatches MatchPaths(Workspace& workspace, const fs::path& folder,
                       std::span<const std::string> names) {
  std::set<std::string> roots;
  for (const Root& root : workspace.library().Roots())
    roots.insert(NameKey((root.path / "").generic_string()));
  Matcher matcher(workspace, names);
  const auto as_typed = [](const std::string& name) { return name; };
  if (roots.empty()) matcher.TryPaths(as_typed);  // Imported names.
  matcher.TryPaths([&](const std::string& name) { return (folder / name).string(); });
  matcher.TryPaths(
      [&](const std::string& name) { return (folder / WithForwardSlashes(name)).string(); });
  if (!roots.empty()) {
    matcher.TryPaths(as_typed);
    matcher.TryEndings(NameKey, roots);
  }
  matcher.TryEndings(NameKey);
  matcher.TryEndings(FoldCase);
  return matcher.Finish();
}

}  // namespace akin
