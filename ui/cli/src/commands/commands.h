#pragma once

#include "command.h"

namespace akin {

void AddIndexCommands(Command& akin);
void AddLibraryCommands(Command& akin);
void AddSearchCommands(Command& akin);
void AddConceptCommands(Command& akin);
void AddExchangeCommands(Command& akin);
void AddEvaluateCommand(Command& akin);

}  // namespace akin
