#pragma once

// RapidCheck needs GoogleTest to come first.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>
