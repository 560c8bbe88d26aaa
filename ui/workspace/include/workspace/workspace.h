#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>

#include "indexer/model/encoder.h"
#include "retrieval/store/fields.h"
#include "retrieval/store/library.h"

namespace akin {

class Collection;
struct LearnedConcept;

struct WorkspaceOptions {
  OpenMode mode = OpenMode::kExisting;
  Device device = Device::kAuto;
  std::function<void(const DownloadProgress&)> on_download;  // Called on any thread.
};

// An open library, with what is worth keeping in memory between requests. The use cases are
// functions over it, in the headers beside this one. All of them may block and throw Error, are
// safe on several threads at once, and see whatever any process has committed.
class Workspace {
 public:
  explicit Workspace(const std::filesystem::path& folder, WorkspaceOptions options = {});
  ~Workspace();

  Library& library() { return library_; }

  // Each is the present state, and stays as it is for as long as it is held.
  std::shared_ptr<const Collection> collection();
  std::shared_ptr<const Column> column(std::string_view field);
  std::shared_ptr<const LearnedConcept> learned(std::string_view concept_name);

  // The model that made the library's vectors, loaded on first use.
  std::shared_ptr<const Encoder> encoder();

  // Any model. The latest one stays loaded.
  std::shared_ptr<const Encoder> Load(const std::string& model, Precision precision,
                                      const std::stop_token& stop = {});

  // What the library's model makes of an image or a crop of it. Recent answers are remembered.
  std::shared_ptr<const Embedding> Embed(const std::string& image, const std::optional<Rect>& crop);

 private:
  struct Caches;
  WorkspaceOptions options_;
  Library library_;
  std::unique_ptr<Caches> caches_;
};

}  // namespace akin
