#include "download/photo_folder.h"

#include <algorithm>
#include <format>

#include "indexer/image/decode.h"
#include "retrieval/base/files.h"
#include "retrieval/base/text.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

constexpr int kMostFailuresInARow = 3;

std::string ServerOf(const std::string& url) {
  return url.substr(0, url.find('/', sizeof "https://"));
}

}  // namespace

PhotoFolder::PhotoFolder(const PhotoOptions& options, Courier& courier)
    : options_(options), courier_(courier) {
  if (options.most == 0) throw UsageError("the number of photos must be at least 1");
}

bool PhotoFolder::Plan(const std::string& name) {
  if (planned_.empty()) MakeFolder(options_.folder);
  return !full() && planned_.insert(name).second;
}

void PhotoFolder::Get(const std::string& name, const std::string& url) {
  const fs::path file = options_.folder / name;
  int& failures = failures_[ServerOf(url)];
  if (fs::exists(fs::symlink_status(file))) {
    ++report_.present;
  } else if (failures >= kMostFailuresInARow) {
    report_.skipped.push_back({url, "its server keeps failing; run this again later to go on"});
  } else {
    try {
      ++failures;
      const HttpResponse reply = courier_.FetchPhoto(url);
      failures = 0;
      SaveImage(url, reply, file);
      ++report_.fetched;
    } catch (const ComeBackLater&) {
      throw;
    } catch (const FileError&) {
      throw;  // The disk's fault, which every other photo would meet too.
    } catch (const Error& error) {
      const std::string_view message = error.what();  // It starts with the address.
      report_.skipped.push_back(
          {url, std::string(message.substr(std::min(url.size() + 2, message.size())))});
    }
  }
  courier_.CountPhoto();
}

PhotoReport PhotoFolder::Run(const std::function<void()>& download) {
  try {
    download();
  } catch (const DownloadStopped&) {
    report_.stopped = true;
    return report_;
  }
  if (report_.fetched + report_.present == 0 && !report_.skipped.empty()) {
    const auto& [url, cause] = report_.skipped.front();
    throw Error(std::format("no photo could be fetched, such as {}: {}", url.string(), cause));
  }
  return report_;
}

std::string ImageExtension(std::string_view url) {
  url = url.substr(0, url.find_first_of("?#"));
  const std::string extension = FoldCase(url.substr(std::min(url.rfind('.'), url.size())));
  const bool plain = extension.find_first_of("/\\") == std::string::npos;
  return plain && IsNamedLikeImage("photo" + extension) ? extension : ".jpg";
}

void SaveImage(const std::string& url, const HttpResponse& reply, const fs::path& file) {
  if (!reply.ok()) {
    throw Error(std::format("{}: the server answered {}; check the address", url, reply.status));
  }
  WriteFile(file, reply.body);
  if (BeginsLikeImage(file)) return;
  fs::remove(file);
  throw Error(url + ": is not an image; use the address of the picture itself, not of its page");
}

}  // namespace akin
