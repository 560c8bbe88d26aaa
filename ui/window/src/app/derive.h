#pragma once

#include <utility>

#include "app/app.h"

namespace akin {

// Has `derived` follow `compute(workspace)`.
template <typename Value, typename Inputs, typename Compute>
void Derive(App& app, Derived<Value>& derived, Worker& worker, const Inputs& inputs,
            Compute compute) {
  derived.Want(worker, inputs, [workspace = app.workspace, compute = std::move(compute)] {
    return compute(*workspace);
  });
}

}  // namespace akin
