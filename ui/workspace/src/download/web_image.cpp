// LocalImage and WithLocalImages.

#include <algorithm>

#include "download/photo_folder.h"
#include "retrieval/base/files.h"
#include "retrieval/base/hash.h"
#include "workspace/downloading.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kImagesKept = 200;

void DropOldest(const fs::path& cache) {
  std::error_code gone;  // Another process may be doing the same.
  std::vector<std::pair<fs::file_time_type, fs::path>> files;
  for (const auto& entry : fs::directory_iterator(cache, gone)) {
    files.emplace_back(entry.last_write_time(gone), entry.path());
  }
  std::ranges::sort(files, std::greater());
  for (std::size_t i = kImagesKept; i < files.size(); ++i) fs::remove(files[i].second, gone);
}

std::string FetchImage(const std::string& url, const fs::path& cache) {
  const HttpResponse reply = Fetch({.url = url, .timeout = std::chrono::seconds(30)});
  // Named by its contents, so that an earlier search keeps the picture that it was made with.
  const fs::path file = cache / (ContentHash(reply.body).substr(0, 16) + ImageExtension(url));
  MakeFolder(cache);
  SaveImage(url, reply, file);
  DropOldest(cache);
  return file.string();
}

}  // namespace

std::string LocalImage(Workspace& workspace, const std::string& name, const fs::path& cache) {
  if (!IsUrl(name) || workspace.library().Find(name)) return name;
  workspace.encoder();  // A library that cannot read pictures says so before anything is fetched.
  return *workspace.Remember("web " + name, {}, [&] { return FetchImage(name, cache); });
}

Query WithLocalImages(Workspace& workspace, Query query) {
  query.image = LocalImage(workspace, query.image);
  for (auto* marks : {&query.like, &query.unlike}) {
    for (Mark& mark : *marks) mark.image = LocalImage(workspace, mark.image);
  }
  return query;
}

}  // namespace akin
