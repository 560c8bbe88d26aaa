#include "workspace/workspace.h"

#include <mutex>

#include "retrieval/base/error.h"
#include "retrieval/base/text.h"
#include "retrieval/search/collection.h"
#include "retrieval/search/filter.h"
#include "retrieval/store/column_state.h"
#include "search/interpreter.h"
#include "workspace/hiding.h"

namespace akin {
namespace {

constexpr std::size_t kRemembered = 96;
constexpr std::size_t kSelectionsRemembered = 8;  // Each can take 8 bytes an image.

struct KeptColumn {
  ColumnState state;
  std::shared_ptr<const FilterColumn> filtered;
};

// An edit of one field leaves the others as they were, with all that filters have read of them.
KeptColumn KeepColumn(Memories& memories, const Library& library, std::string_view field) {
  Revision version = library.revision();
  version.concepts = 0;
  const std::string key = "column " + FoldCase(Trim(field));
  return *std::static_pointer_cast<const KeptColumn>(memories.Recall(key, version, [&] {
    const auto earlier = std::static_pointer_cast<const KeptColumn>(memories.Latest(key));
    auto kept = std::make_shared<KeptColumn>(earlier ? *earlier : KeptColumn{});
    kept->state = FollowColumn(library, field, kept->state);
    if (!earlier || earlier->state.column != kept->state.column) {
      kept->filtered = std::make_shared<FilterColumn>(kept->state.column);
    }
    return kept;
  }));
}

}  // namespace

struct Workspace::Caches {
  std::mutex collecting;
  std::shared_ptr<const Collection> collection;

  std::mutex loading;
  std::pair<std::string, Precision> model;
  std::shared_ptr<const Encoder> encoder;

  Memories memories{kRemembered};
  Memories selections{kSelectionsRemembered};
};

Workspace::Workspace(const std::filesystem::path& folder, WorkspaceOptions options)
    : options_(std::move(options)),
      library_(folder, options_.mode),
      caches_(std::make_unique<Caches>()) {}

Workspace::~Workspace() = default;

std::shared_ptr<const Collection> Workspace::collection() {
  const std::scoped_lock lock(caches_->collecting);
  auto& held = caches_->collection;
  if (!held || held->revision() != library_.revision().specimens) {
    held = std::make_shared<Collection>(library_, held.get());
  }
  return held;
}

std::shared_ptr<const Column> Workspace::column(std::string_view field) {
  return KeepColumn(caches_->memories, library_, field).state.column;
}

std::shared_ptr<const Selection> Workspace::selection(const std::string& where) {
  const auto images = collection();
  const Revision version{images->revision(), library_.revision().fields};
  bool hides = *Remember("hides", version, [&] { return HidesCopies(library_); });
  if (where.empty() && !hides) return {images, &images->all()};
  const auto select = [&] {
    Selection passed = ApplyFilter(where, images->all(), [&](const std::string& name) {
      if (FoldCase(Trim(name)) == kHiddenField) hides = false;
      return KeepColumn(caches_->memories, library_, name).filtered;
    });
    if (!hides) return passed;
    const auto hidden = column(kHiddenField);
    return passed.Where([&](SpecimenId id) { return hidden->CodeOf(id) == 0; });
  };
  return std::static_pointer_cast<const Selection>(caches_->selections.Recall(
      where, version, [&] { return std::make_shared<Selection>(select()); }));
}

std::shared_ptr<const Encoder> Workspace::encoder(const std::stop_token& stop) {
  const auto stored = library_.encoder();
  if (!stored) throw FileError(library_.folder(), "the library is empty; run `akin index FOLDER`");
  if (stored->weights_hash.empty()) {
    throw FileError(library_.folder(),
                    "its vectors were imported, so it has no model for other images; name one of "
                    "its own");
  }
  auto loaded = Load(stored->name, precision(), stop);
  RequireSameModel(*loaded, *stored);
  return loaded;
}

Precision Workspace::precision() const {
  return library_.Setting("precision") == "exact" ? Precision::kExact : Precision::kFast;
}

void Workspace::set_precision(Precision precision) {
  library_.SetSetting("precision", precision == Precision::kExact ? "exact" : "fast");
}

std::shared_ptr<const Encoder> Workspace::Load(const std::string& model, Precision precision,
                                               const std::stop_token& stop) {
  const std::scoped_lock lock(caches_->loading);
  if (!caches_->encoder || caches_->model != std::pair(model, precision)) {
    caches_->encoder = LoadEncoder({.model = model,
                                    .precision = precision,
                                    .device = options_.device,
                                    .on_download = options_.on_download,
                                    .stop = stop});
    // A folder is recorded by its absolute path, and is asked for by that from then on.
    caches_->model = {caches_->encoder->info().name, precision};
  }
  return caches_->encoder;
}

std::shared_ptr<const void> Workspace::Recall(
    const std::string& key, const Revision& version,
    const std::function<std::shared_ptr<const void>()>& make) {
  return caches_->memories.Recall(key, version, make);
}

}  // namespace akin
