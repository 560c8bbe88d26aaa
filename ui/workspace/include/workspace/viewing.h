#pragma once

#include <optional>
#include <string>

#include "indexer/image/decode.h"
#include "workspace/workspace.h"

namespace akin {

// The specimen of that name, or a stand-in with id 0 for a file or page outside the library.
// `library` may be null.
Specimen Locate(const Library* library, const std::string& image);

struct ViewOptions {
  std::optional<Rect> crop;
  int longest = 0;  // The most pixels along the result's longer side; 0 for full size.
};

// An image as a person sees it. While its file is out of reach, its thumbnail stands in.
Decoded View(Workspace& workspace, const std::string& image, const ViewOptions& options = {});

// Exactly the pixels that the model is given for the image, or for a region of it.
Decoded ViewAsModel(Workspace& workspace, const std::string& image,
                    const std::optional<Rect>& region = std::nullopt);

}  // namespace akin
