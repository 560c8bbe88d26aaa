#pragma once

#include <string>
#include <vector>

#include "retrieval/search/query.h"
#include "workspace/workspace.h"

namespace akin {

std::vector<std::string> SavedSearchNames(Workspace& workspace);

// Replaces one of that name. A saved search follows its images when they are moved, and its
// concepts when they are renamed.
void SaveSearch(Workspace& workspace, const std::string& name, const Query& query);
Query OpenSavedSearch(Workspace& workspace, const std::string& name);
void RemoveSavedSearch(Workspace& workspace, const std::string& name);

}  // namespace akin
