#pragma once

#include <gtest/gtest.h>

#include <filesystem>

namespace akin {

// A new, empty folder that goes with this object.
class TempFolder {
 public:
  TempFolder();
  ~TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

// The root of the checkout.
std::filesystem::path SourceFolder();

// The real collections, which lie beside the checkout where they are at hand.
std::filesystem::path SharedData();

}  // namespace akin

#define SKIP_WITHOUT_SHARED_DATA()                    \
  if (!std::filesystem::exists(::akin::SharedData())) \
  GTEST_SKIP() << "needs the collections in ../shared/data"
