#include "actions/search_actions.h"
#include "actions/view_actions.h"
#include "overlay/state.h"
#include "ui/window/window_rig.h"
#include "workspace/teaching.h"

namespace akin {
namespace {

class WindowOverlay : public WindowRig {
 protected:
  void OpenOnAConcept() {
    Teach(*workspace, {"verdant", {}, {{NameOf("green", 0)}}, {{NameOf("red", 0)}}});
    Open();
    PointAt("tile:" + Tiles()[2]);
    Press(ImGuiKey_Space);
    Click("Heat map");
  }
  const OverlayState& overlay() const { return OverlayOf(library()); }
};

TEST_F(WindowOverlay, FollowsTheViewedImageTheMethodAndTheOpacity) {
  OpenOnAConcept();
  EXPECT_EQ(All("overlay"), All("viewed"));
  Press(ImGuiKey_RightArrow);
  EXPECT_EQ(All("overlay"), All("viewed"));
  Click("Spread CAM");
  Click("Gradient");
  ASSERT_EQ(overlay().finished.size(), 3);
  EXPECT_EQ(overlay().finished.back().order.options.method, SaliencyMethod::kGradient);
  Drag("slider:Opacity", {{0.5F, 0.5F}, {1, 0.5F}});
  EXPECT_EQ(overlay().choices.opacity, 1);
  EXPECT_EQ(overlay().finished.size(), 3);
  Click("Heat map");
  EXPECT_THAT(All("overlay"), IsEmpty());
}

TEST_F(WindowOverlay, ASlowMapCanBeStopped) {
  OpenOnAConcept();
  OverlayChoices choices = overlay().choices;
  choices.options = {.method = SaliencyMethod::kLime, .samples = 50'000};
  app->Apply(std::vector<Action>{ChooseOverlay{choices}});
  Settle([&] { return Sees("Stop making the map"); });
  const ImVec2 spot = Find("Stop making the map").GetCenter();
  ImGui::GetIO().AddMousePosEvent(spot.x, spot.y);
  ImGui::GetIO().AddMouseButtonEvent(0, true);
  ImGui::GetIO().AddMouseButtonEvent(0, false);
  for (int frame = 0; frame < 4; ++frame) Frame();
  Settle();
  EXPECT_FALSE(overlay().running || overlay().choices.on);
  EXPECT_EQ(overlay().finished.size(), 1);
}

TEST_F(WindowOverlay, ExplainsTheLikenessToTheQueryOnceThereIsOne) {
  Open();
  Do(ViewImage{{.name = NameOf("red", 1)}});
  Click("Heat map");
  EXPECT_TRUE(Sees("First search from an image, teach a concept or train a classifier."));
  Press(ImGuiKey_Escape);
  Click("tile:" + Tiles()[0]);
  Do(ViewImage{{.name = NameOf("red", 1)}});
  EXPECT_TRUE(Sees("Likeness to the query"));
  EXPECT_THAT(All("overlay"), ElementsAre(NameOf("red", 1)));
}

}  // namespace
}  // namespace akin
