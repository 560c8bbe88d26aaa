#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/page.h"
#include "workspace/predicting.h"

namespace akin {

// The image's picture, with `part` outlined. Its file's name comes after the caption.
Figure CaptionedFigure(Workspace& workspace, const std::string& image,
                       std::vector<std::string> caption,
                       const std::optional<Rect>& part = std::nullopt);

Figure WitnessFigure(Workspace& workspace, const Witness& witness);

}  // namespace akin
