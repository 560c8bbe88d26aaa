#pragma once

#include "console.h"
#include "workspace/classifying.h"
#include "workspace/explaining.h"

// How the commands that train, predict and explain print what they share.

namespace akin {

Json ToJson(const ClassifierSummary& summary);
Json ToJson(const Witness& witness);
Json ToJson(const Prediction& prediction);
Json ToJson(const Explanation& explanation);

void PrintTraining(Console& console, const TrainingReport& report);

}  // namespace akin
