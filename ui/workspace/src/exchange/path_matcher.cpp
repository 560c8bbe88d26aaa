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

// Every ending of every image's path that starts after a slash.
class Endings {
 public:
  Endings(const Column& paths, const std::set<std::string>& wanted, bool any_case) {
    for (std::size_t slot = 0; slot < paths.codes.size(); ++slot) {
      const auto id = static_cast<SpecimenId>(slot);
      const std::string key = any_case ? FoldCase(paths.ValueOf(id)) : NameKey(paths.ValueOf(id));
      for (std::size_t start = 0; start < key.size();
           start = std::min(key.find('/', start), key.size()) + 1) {
        if (wanted.contains(key.substr(start))) owners_[key.substr(start)].push_back(id);
      }
    }
  }

  const std::vector<SpecimenId>& Owners(const std::string& ending) { return owners_[ending]; }

 private:
  std::unordered_map<std::string, std::vector<SpecimenId>> owners_;
};

class Matcher {
 public:
  Matcher(Workspace& workspace, std::span<const std::string> names)
      : workspace_(workspace), names_(names), found_(names.size()) {}

  // Tries each of `spell`'s spellings for the names that are still open.
  template <typename Spell>
  void TryPaths(const Spell& spell) {
    std::vector<std::string> spellings;
    std::vector<std::size_t> owners;
    for (const std::size_t i : Open()) {
      for (std::string& spelling : spell(names_[i])) {
        spellings.push_back(std::move(spelling));
        owners.push_back(i);
      }
    }
    const auto ids = workspace_.library().Find(spellings);
    for (std::size_t i = 0; i < ids.size(); ++i) {
      if (ids[i]) found_[owners[i]].push_back(*ids[i]);
    }
  }

  void TryEndings(bool any_case) {
    const auto key_of = [&](std::size_t i) {
      const std::string path =
          fs::path(WithForwardSlashes(names_[i])).lexically_normal().generic_string();
      return any_case ? FoldCase(path) : NameKey(path);
    };
    const std::vector<std::size_t> open = Open();
    if (open.empty()) return;
    std::set<std::string> wanted;
    for (const std::size_t i : open) wanted.insert(key_of(i));
    Endings endings(*workspace_.column("path"), wanted, any_case);
    for (const std::size_t i : open) {
      const auto& owners = endings.Owners(key_of(i));
      found_[i].assign(owners.begin(),
                       owners.begin() + std::min<std::ptrdiff_t>(2, std::ssize(owners)));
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
  const std::vector<Root> roots = workspace.library().Roots();
  Matcher matcher(workspace, names);
  // A library with roots holds no imported names, and must not read them from the working
  // directory.
  matcher.TryPaths([&](const std::string& name) {
    return std::vector{roots.empty() ? name : (folder / name).string()};
  });
  matcher.TryPaths([&](const std::string& name) {
    return std::vector{(folder / WithForwardSlashes(name)).string()};
  });
  matcher.TryPaths([&](const std::string& name) {
    std::vector<std::string> spellings;
    spellings.reserve(roots.size());
    for (const Root& root : roots)
      spellings.push_back((root.path / WithForwardSlashes(name)).string());
    return spellings;
  });
  matcher.TryEndings(/*any_case=*/false);
  matcher.TryEndings(/*any_case=*/true);
  return matcher.Finish();
}

}  // namespace akin
