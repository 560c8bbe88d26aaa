#include "report/page.h"

#include <format>

#include "retrieval/base/files.h"
#include "retrieval/base/text.h"

namespace akin {
namespace {

constexpr std::string_view kHead = R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 76rem; margin: 2rem auto; padding: 0 1rem; }
h2 { font-size: 1.15rem; margin-top: 2rem; }
p { max-width: 46rem; }
table { border-collapse: collapse; margin: 1rem 0; font-variant-numeric: tabular-nums; }
th, td { text-align: left; padding: .25rem 1.2rem .25rem 0; border-bottom: 1px solid #8884; }
.figures { display: grid; grid-template-columns: repeat(auto-fill, minmax(11rem, 1fr)); gap: 1rem; }
figure { margin: 0; }
.picture { position: relative; display: inline-block; }
.picture img { display: block; max-width: 100%; max-height: 12rem; border-radius: 4px; }
.picture span { position: absolute; box-sizing: border-box; border: 2px solid #f0e442; outline: 1px solid #000; }
figcaption { font-size: 12px; overflow-wrap: anywhere; }
figcaption div + div { opacity: .7; }
svg { max-width: 100%; margin: 0 1rem 1rem 0; font-size: 12px; fill: currentColor; }
</style>
)";

}  // namespace

Page::Page(std::string_view title)
    : html_(std::format("{0}<title>{1}</title>\n<h1>{1}</h1>\n", kHead, EscapeHtml(title))) {}

void Page::AddHeading(std::string_view text) {
  html_ += std::format("<h2>{}</h2>\n", EscapeHtml(text));
}

void Page::AddParagraph(std::string_view text) {
  html_ += std::format("<p>{}</p>\n", EscapeHtml(text));
}

void Page::AddTable(const std::vector<std::vector<std::string>>& rows) {
  html_ += "<table>\n";
  for (const auto& row : rows) {
    html_ += "<tr>";
    for (const std::string& cell : row) {
      html_ += std::format("<{0}>{1}</{0}>", &row == rows.data() ? "th" : "td", EscapeHtml(cell));
    }
    html_ += "</tr>\n";
  }
  html_ += "</table>\n";
}

void Page::AddFigures(const std::vector<Figure>& figures) {
  html_ += "<div class=\"figures\">\n";
  for (const auto& [jpeg, caption, outline] : figures) {
    html_ += R"(<figure><div class="picture">)";
    if (!jpeg.empty())
      html_ += std::format(R"(<img alt="" src="data:image/jpeg;base64,{}">)", Base64(jpeg));
    if (outline) {
      html_ += std::format(
          R"(<span style="left:{:.1f}%;top:{:.1f}%;width:{:.1f}%;height:{:.1f}%"></span>)",
          100 * outline->x, 100 * outline->y, 100 * outline->width, 100 * outline->height);
    }
    html_ += "</div><figcaption>";
    for (const std::string& line : caption) html_ += std::format("<div>{}</div>", EscapeHtml(line));
    html_ += "</figcaption></figure>\n";
  }
  html_ += "</div>\n";
}

void Page::Write(const std::filesystem::path& file) const { WriteFile(file, html_ + "</html>\n"); }

}  // namespace akin
