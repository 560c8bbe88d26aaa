#pragma once

#include <string>
#include <vector>

#include "retrieval/search/query.h"
#include "support/folders.h"
#include "workspace/workspace.h"

namespace akin {

// A library of pictures whose right answers are known, indexed with the tiny model. Each of the
// folders red, green and blue holds 0.png to 15.png in shades of its colour. The odd ones have a
// yellow square, each somewhere else.
class Swatches : public testing::Test {
 protected:
  static constexpr int kEach = 16;

  Swatches();

  static Rect SquareOf(int number);
  std::string Path(const std::string& colour, int number) const;
  std::vector<std::string> Names(const Query& query);

  // Of the results: those in a folder, and those with a square.
  static double ShareIn(const std::vector<std::string>& names, const std::string& colour);
  static double ShareSquared(const std::vector<std::string>& names);

  // Teaches "square" from the first eight of each colour.
  void TeachSquare();

  TempFolder temp;
  Workspace workspace{temp / "library", {.mode = OpenMode::kCreate}};
};

}  // namespace akin
