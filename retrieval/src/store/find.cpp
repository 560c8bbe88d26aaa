// Library::Find: from a name, as a person or a script gives it, to a specimen.

#include <map>
#include <utility>

#include "retrieval/base/text.h"
#include "retrieval/store/library.h"
#include "store/records.h"
#include "store/spellings.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

class Finder {
 public:
  explicit Finder(Connection& connection)
      : connection_(connection),
        // Where both spellings of a name exist, each is its own file.
        select_(connection,
                "SELECT s.id FROM files f JOIN specimens s ON s.file = f.id "
                "WHERE f.key = ?1 AND f.root IS ?2 AND s.part = ?3 "
                "ORDER BY f.missing, f.path = ?4 DESC LIMIT 1") {}

  std::optional<SpecimenId> Find(std::string_view name) {
    if (name.empty()) return std::nullopt;
    if (const auto imported = Select(std::nullopt, name, "")) return imported;
    // A library may have thousands of roots, and most names spell out their own.
    constexpr int kFewNames = 100;
    if (!knows_all_ && ++asked_ <= kFewNames) {
      for (const fs::path file : {name, name.substr(0, name.rfind('#'))}) {
        if (file.empty()) continue;
        const auto root = RootHolding(connection_, fs::absolute(file).lexically_normal());
        if (root) Learn(*root);
      }
      if (const auto found = FindOnDisk(name)) return found;
    }
    if (!std::exchange(knows_all_, true)) {
      for (const Root& root : ReadRoots(connection_)) Learn(root);
    }
    return FindOnDisk(name);
  }

 private:
  void Learn(const Root& root) {
    const std::string folder = (root.path / "").generic_string();
    roots_[folder] = root.id;
    roots_.emplace(NameKey(folder), root.id);
  }

  std::optional<SpecimenId> FindOnDisk(std::string_view name) {
    if (roots_.empty()) return std::nullopt;
    if (const auto whole = FindFile(name, "")) return whole;
    const std::size_t mark = name.rfind('#');
    if (mark == std::string_view::npos || mark == 0) return std::nullopt;
    return FindFile(name.substr(0, mark), name.substr(mark + 1));
  }

  std::optional<SpecimenId> FindFile(const fs::path& file, std::string_view part) {
    return FirstSpelling(file, [&](const fs::path& path) { return FindUnderRoots(path, part); });
  }

  std::optional<SpecimenId> FindUnderRoots(const fs::path& file, std::string_view part) {
    const std::string path = file.generic_string();
    if (const auto own = RootAt(path + '/')) {  // A file can be a root by itself.
      if (const auto found = Select(own, "", part)) return found;
    }
    for (std::size_t slash = 0; (slash = path.find('/', slash)) != std::string::npos; ++slash) {
      const auto root = RootAt(path.substr(0, slash + 1));
      if (!root) continue;
      if (const auto found = Select(root, path.substr(slash + 1), part)) return found;
    }
    return std::nullopt;
  }

  std::optional<RootId> RootAt(const std::string& folder) const {
    auto root = roots_.find(folder);
    if (root == roots_.end()) root = roots_.find(NameKey(folder));
    return root == roots_.end() ? std::nullopt : std::optional(root->second);
  }

  std::optional<SpecimenId> Select(std::optional<RootId> root, std::string_view path,
                                   std::string_view part) {
    return select_.First<SpecimenId>(NameKey(path), root, part, path);
  }

  Connection& connection_;
  std::map<std::string, RootId> roots_;  // As spelled, and composed.
  bool knows_all_ = false;
  int asked_ = 0;
  Sql select_;
};

}  // namespace

std::optional<SpecimenId> Library::Find(std::string_view name) const {
  return database_->Read([name](Connection& connection) { return Finder(connection).Find(name); });
}

std::vector<std::optional<SpecimenId>> Library::Find(std::span<const std::string> names) const {
  return database_->Read([names](Connection& connection) {
    Finder finder(connection);
    std::vector<std::optional<SpecimenId>> found;
    found.reserve(names.size());
    for (const std::string& name : names) found.push_back(finder.Find(name));
    return found;
  });
}

}  // namespace akin
