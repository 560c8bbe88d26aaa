#include "console.h"

#include <algorithm>
#include <cstdlib>
#include <format>
#include <iostream>
#include <ranges>

#include "retrieval/base/error.h"
#include "retrieval/base/text.h"

namespace akin {
namespace {

// A name may hold a newline, or a sequence that the terminal would obey.
std::string OneLine(std::string_view text) {
  std::string line;
  for (const unsigned char c : Printable(text)) {
    line +=
        c < ' ' || c == 0x7F ? std::format("\\x{:02x}", c) : std::string(1, static_cast<char>(c));
  }
  return line;
}

std::size_t Width(std::string_view text) {
  return std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; });
}

}  // namespace

std::filesystem::path Console::NamedLibrary() const {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing in the program sets the environment.
  const char* variable = std::getenv("AKIN_LIBRARY");
  return library.empty() && variable != nullptr ? variable : library;
}

std::filesystem::path Console::LibraryFolder() const {
  const std::filesystem::path named = NamedLibrary();
  return named.empty() ? "akin-library" : named;
}

WorkspaceOptions Console::Options(OpenMode mode) {
  return {mode,
          device == "cpu"    ? Device::kCpu
          : device == "cuda" ? Device::kCuda
                             : Device::kAuto,
          [this](const DownloadProgress& download) {
            progress_.Show(
                download.done_bytes, download.total_bytes,
                std::format("downloading {}: {:.0f} MB", download.file, download.done_bytes / 1e6));
          }};
}

Workspace& Console::Open(OpenMode mode) {
  if (!workspace_) workspace_ = std::make_unique<Workspace>(LibraryFolder(), Options(mode));
  return *workspace_;
}

void Console::Say(const Json& value, std::string_view text) {
  progress_.Clear();
  if (json) std::cout << DumpJson(value) << '\n';
  if (!text.empty()) Line(text);
}

void Console::Line(std::string_view text) {
  progress_.Clear();
  if (!json) std::cout << OneLine(text) << '\n';
}

void Console::Wrote(const std::filesystem::path& file, std::string_view what) {
  if (is_regular_file(symlink_status(file)))
    Line(std::format("wrote {} to {}", what, file.string()));
}

void Console::Table(const std::vector<std::vector<std::string>>& rows) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], Width(row[i]));
  }
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i)
      line.append(row[i]).append(widths[i] - Width(row[i]) + 2, ' ');
    Line(line.substr(0, line.find_last_not_of(' ') + 1));
  }
}

void Console::Warn(std::string_view text) {
  progress_.Clear();
  std::cerr << "akin: " << OneLine(text) << '\n';
}

void Console::WarnOfSkipped(std::span<const SkippedFile> skipped) {
  for (const auto& [path, cause] : skipped)
    Warn(std::format("skipped {}: {}", path.string(), cause));
}

Json ToJson(std::span<const SkippedFile> skipped) {
  Json list = Json::array();
  for (const auto& [path, cause] : skipped)
    list.push_back({{"path", path.string()}, {"cause", cause}});
  return list;
}

std::vector<double> ParseNumbers(std::string_view text, std::size_t count, std::string_view form) {
  std::vector<double> numbers;
  bool valid = true;
  for (const auto part : std::views::split(text, ',')) {
    const auto number = ParseNumber({part.begin(), part.end()});
    valid &= number.has_value();
    numbers.push_back(number.value_or(0));
  }
  if (!valid || numbers.size() != count)
    throw UsageError(std::format("'{}' is not {}", text, form));
  return numbers;
}

Rect ParseRect(std::string_view text) {
  const auto numbers = ParseNumbers(text, 4, "a region; write X,Y,WIDTH,HEIGHT in pixels");
  const Rect rect{numbers[0], numbers[1], numbers[2], numbers[3]};
  Validate(rect);
  return rect;
}

}  // namespace akin
