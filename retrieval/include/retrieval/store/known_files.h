#pragma once

#include <functional>
#include <set>
#include <span>
#include <vector>

#include "retrieval/store/library_writer.h"

// For work on a part of a large library's files.

namespace akin {

// Those of LibraryWriter::Files that are `wanted`, which sees each before `embedded` is set.
std::vector<FileRecord> ReadFiles(const Library& library,
                                  const std::function<bool(const FileRecord&)>& wanted);

// The roots that have a file which is not missing.
std::set<RootId> RootsInUse(const Library& library);

// LibraryWriter::Store for the `fields` of known files, and nothing else.
void StorePathFields(LibraryWriter& writer, std::span<const FileUpdate> updates);

}  // namespace akin
