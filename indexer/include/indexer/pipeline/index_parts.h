#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "indexer/pipeline/index_folders.h"
#include "retrieval/store/parts.h"

namespace akin {

struct PartsReport {
  std::vector<std::optional<SpecimenId>> specimens;  // As AddParts gives them.
  std::size_t embedded = 0;                          // The others had their vectors already.
  std::vector<SkippedFile> skipped;                  // Files with parts that could not be read.
  bool stopped = false;
};

// Makes rectangles of the library's images specimens of their own, beside their files' others, and
// embeds them. From then on indexing looks after them: it finishes what a stop leaves, and embeds
// them again when their file or the model changes. RetireParts takes them out.
//
// `encoder` is as for IndexFolders, and of `options` only the progress, stop and pause count. Call
// Collection::Prepare afterwards.
PartsReport IndexParts(LibraryWriter& writer, const std::function<const Encoder&()>& encoder,
                       std::span<const NamedPart> parts, const IndexOptions& options = {});

// Embeds all that waits in these files, committing as it goes. The report names no specimens.
PartsReport EmbedParts(LibraryWriter& writer, const std::function<const Encoder&()>& encoder,
                       const std::vector<WaitingFile>& files, const IndexOptions& options);

}  // namespace akin
