#pragma once

#include <span>

#include "store/merge/source.h"

namespace akin {

// Throws Error, naming the shards that are missing or unfinished, unless each shard among these
// comes with its whole set.
void RequireWholeSets(std::span<const LibraryTraits> libraries);

// Throws Error, naming two that differ, unless all have one encoder and cut slides alike.
void RequireComparable(std::span<const LibraryTraits> libraries);

// Throws Error if two of these have imported different vectors under one name, since one's labels
// would land on the other's.
void RequireSameImports(std::span<MergeSource* const> libraries);

}  // namespace akin
