#include "ui/workspace/swatches.h"

#include <algorithm>

#include "indexer/image/decode.h"
#include "retrieval/base/files.h"
#include "support/tiny_model.h"
#include "workspace/indexing.h"
#include "workspace/searching.h"
#include "workspace/teaching.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

constexpr int kSide = 64;
constexpr auto kColours = std::to_array({"red", "green", "blue"});

Image Swatch(int channel, int number, const Rect& square) {
  Image image{{kSide, kSide}};
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) {
      std::array<int, 3> colour{30, 30, 30};
      colour[channel] = 150 + 4 * number + (x * 7 + y * 13) % 16;
      if (number % 2 == 1 && !Intersect(square, {1.0 * x, 1.0 * y, 1, 1}).empty())
        colour = {255, 250, 120};
      image.rgb.insert(image.rgb.end(), colour.begin(), colour.end());
    }
  }
  return image;
}

}  // namespace

Swatches::Swatches() {
  for (int channel = 0; channel < 3; ++channel) {
    fs::create_directories(temp / "images" / kColours[channel]);
    for (int number = 0; number < kEach; ++number) {
      WriteFile(Path(kColours[channel], number),
                EncodePng(Swatch(channel, number, SquareOf(number))));
    }
  }
  WriteTinyModel(temp / "model");
  Index(workspace, {.folders = {temp / "images"}}, {.model = (temp / "model").string()});
}

Rect Swatches::SquareOf(int number) {
  return {4.0 + number * 5 % 36, 4.0 + number * 11 % 36, 20, 20};
}

std::string Swatches::Path(const std::string& colour, int number) const {
  return (temp / "images" / colour / (std::to_string(number) + ".png")).string();
}

std::vector<std::string> Swatches::Names(const Query& query) {
  std::vector<std::string> names;
  for (const Result& result : Search(workspace, query)) names.push_back(result.name);
  return names;
}

double Swatches::ShareIn(const std::vector<std::string>& names, const std::string& colour) {
  const auto folder = [](const fs::path& name) { return name.parent_path().filename().string(); };
  return 1.0 * std::ranges::count(names, colour, folder) / names.size();
}

double Swatches::ShareSquared(const std::vector<std::string>& names) {
  const auto parity = [](const fs::path& name) { return std::stoi(name.stem().string()) % 2; };
  return 1.0 * std::ranges::count(names, 1, parity) / names.size();
}

void Swatches::TeachSquare() {
  Lesson lesson{.name = "square"};
  for (const char* colour : kColours) {
    for (int number = 0; number < 8; ++number) {
      (number % 2 == 1 ? lesson.positive : lesson.negative).push_back({Path(colour, number)});
    }
  }
  Teach(workspace, lesson);
}

}  // namespace akin
