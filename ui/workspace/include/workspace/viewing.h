#pragma once

#include <optional>
#include <string>

#include "indexer/image/decode.h"
#include "workspace/workspace.h"

namespace akin {

// A `library` may be null here, for files that are in none.

// The specimen of that name, or a stand-in with id 0 for a file or page outside the library.
Specimen Locate(const Library* library, const std::string& image);

struct ViewOptions {
  std::optional<Rect> crop;
  bool within_margin = false;  // Without a crop, leaves out the library's margin.
  int longest = 0;             // The most pixels along the result's longer side; 0 for full size.
};

// An image as a person sees it. While its file is out of reach, its thumbnail stands in.
Decoded View(Workspace& workspace, const std::string& image, const ViewOptions& options = {});
Decoded View(const Library* library, const std::string& image, const ViewOptions& options = {});

// Exactly the pixels that the model is given for the image, or for a region of it.
Decoded ViewAsModel(Workspace& workspace, const std::string& image,
                    const std::optional<Rect>& region = std::nullopt);
Decoded ViewAsModel(const Library* library, const Encoder& encoder, const std::string& image,
                    const std::optional<Rect>& region);

}  // namespace akin
