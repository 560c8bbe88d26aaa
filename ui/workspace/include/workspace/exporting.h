#pragma once

#include <filesystem>
#include <span>

#include "retrieval/search/query.h"
#include "workspace/workspace.h"

namespace akin {

// Throws Error if `file` is one of the library's images, or a part of the library itself.
void RequireSafeOutput(const Library& library, const std::filesystem::path& file);

// Any table, as a spreadsheet reads it.
void ExportRows(Workspace& workspace, const std::vector<std::vector<std::string>>& rows,
                const std::filesystem::path& file);

// Rank, path, score, the matched part and every field.
void ExportResultsTable(Workspace& workspace, std::span<const Result> results,
                        const std::filesystem::path& file);

// Copies of the files, named by rank. Nothing in the folder is overwritten.
void ExportResultsCopies(Workspace& workspace, std::span<const Result> results,
                         const std::filesystem::path& folder);

// One page that holds its own pictures and loads nothing.
void ExportResultsPage(Workspace& workspace, const Query& query, std::span<const Result> results,
                       const std::filesystem::path& file);

// `path` and every field, of every image. Returns the number of rows.
std::size_t ExportTable(Workspace& workspace, const std::filesystem::path& file);

// A float32 .npy file, and beside it a .csv that names its rows. Returns their number.
std::size_t ExportVectors(Workspace& workspace, const std::filesystem::path& file);

}  // namespace akin
