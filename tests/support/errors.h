#pragma once

#include <gmock/gmock.h>

#include "retrieval/base/error.h"

// Expects an Error whose message holds `text`.
#define EXPECT_ERROR(statement, text)     \
  EXPECT_THAT([&] { (void)(statement); }, \
              ::testing::ThrowsMessage<::akin::Error>(::testing::HasSubstr(text)))
