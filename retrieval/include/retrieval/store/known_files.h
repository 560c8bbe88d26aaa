#pragma once

#include <functional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "retrieval/store/library_writer.h"

// For work on a part of a large library's files.

namespace akin {

// Those of LibraryWriter::Files that are `wanted`, which sees each before `embedded` is set.
std::vector<FileRecord> ReadFiles(const Library& library,
                                  const std::function<bool(const FileRecord&)>& wanted);

// The roots that have a file which is not missing.
std::set<RootId> RootsInUse(const Library& library);

// The setting in which indexing notes what a root's fields of paths came from.
std::string FieldsNoteKey(RootId root);

// LibraryWriter::Store for the `fields` of known files, and nothing else.
void StorePathFields(LibraryWriter& writer, std::span<const FileUpdate> updates);

}  // namespace akin
