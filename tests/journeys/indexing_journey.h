#pragma once

#include <gmock/gmock.h>

#include <map>
#include <string>
#include <vector>

#include "journeys/program.h"
#include "support/folders.h"

namespace akin {

// A folder `photos`, a tiny model and a library, in a temporary folder that is also the program's
// working directory.
class IndexingJourney : public testing::Test {
 protected:
  using Vectors = std::map<std::string, std::vector<float>>;

  IndexingJourney();

  // Each number gives another picture.
  void Put(const std::string& name, int number) const;

  // Fills `photos` with numbered pictures, and returns their paths in the order of indexing.
  std::vector<std::filesystem::path> PutMany(int count) const;

  // What can be found in a library, by name. Every image must have its thumbnail and regions.
  Vectors Contents(const std::string& library = "library") const;

  TempFolder home;
  Program akin{home / "library", {.directory = home.path()}};
  std::vector<std::string> index{"index", (home / "photos").string(), "--model",
                                 (home / "model").string()};
};

}  // namespace akin
