#pragma once

#include <functional>
#include <utility>

namespace akin {

struct App;

// Anything that a person can ask for: one of the plain values in actions/. Panels emit them, and
// App::Apply carries them out once the frame is drawn.
class Action {
 public:
  template <typename Request>
    requires requires(const Request& request, App& app) { request.ApplyTo(app); }
  Action(Request request)  // Implicit, so that a panel can write `ui.Emit(SearchLike{name})`.
      : apply_([request = std::move(request)](App& app) { request.ApplyTo(app); }) {}

  void operator()(App& app) const { apply_(app); }

 private:
  std::function<void(App&)> apply_;
};

}  // namespace akin
