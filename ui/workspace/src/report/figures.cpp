#include "report/figures.h"

#include <format>

#include "workspace/viewing.h"

namespace akin {

Figure CaptionedFigure(Workspace& workspace, const std::string& image,
                       std::vector<std::string> caption, const std::optional<Rect>& part) {
  const Specimen specimen = Locate(&workspace.library(), image);
  caption.push_back(std::filesystem::path(image).filename().string());
  Figure figure{workspace.library().Thumbnail(specimen.id), std::move(caption)};
  Rect shown = specimen.rect.value_or(Bounds(specimen.page_size));
  if (specimen.id == SpecimenId{}) {
    const Decoded view = View(workspace, image, {.longest = 256});
    figure.jpeg = EncodeJpeg(view.image, 85);
    shown = view.shown;
  }
  if (part) {
    const Rect box = Intersect(*part, shown);
    figure.outline = Rect{(box.x - shown.x) / shown.width, (box.y - shown.y) / shown.height,
                          box.width / shown.width, box.height / shown.height};
  }
  return figure;
}

Figure WitnessFigure(Workspace& workspace, const Witness& witness) {
  return CaptionedFigure(workspace, witness.name,
                         {witness.label, std::format("at a distance of {:.4g}", witness.distance)});
}

}  // namespace akin
