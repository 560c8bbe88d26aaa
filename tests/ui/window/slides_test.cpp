#include "support/slides.h"

#include "actions/file_actions.h"
#include "actions/view_actions.h"
#include "indexer/pipeline/tiling.h"
#include "ui/window/window_rig.h"

namespace akin {
namespace {

class WindowSlides : public WindowRig {
 protected:
  // Five places by three, with tissue in two of them.
  WindowSlides() {
    WriteSvs(slide, {1120, 672}, TissueIn({448, 224, 448, 224}));
    Open();
    Do(DropFiles{{slide}});
    Click("Add 1 slide");
  }

  std::size_t TileCount() const { return ListSlides(workspace->library()).at(0).tiles; }

  std::string slide = (home / "loose" / "a.svs").string();
  std::string tile = slide + "#x448_y224_w224";
};

TEST_F(WindowSlides, ADroppedSlidesTileIsShownInItsSlide) {
  EXPECT_EQ(TileCount(), 2U);
  Do(ViewImage{{.name = tile}});
  EXPECT_THAT(All("overview"), ElementsAre(slide));
  EXPECT_TRUE(Sees("20 µm") || Sees("50 µm"));

  PointAt("viewed:" + tile);
  Wheel(-20);
  const ImRect part = Find("viewed:" + tile);
  const ImRect whole = Find("around:" + slide);
  EXPECT_NEAR(whole.GetWidth() / part.GetWidth(), 5, 0.05);
  EXPECT_NEAR((part.Min.x - whole.Min.x) / part.GetWidth(), 2, 0.05);
  EXPECT_THAT(All("overview"), IsEmpty());
  Press(ImGuiKey_R);
  Drag("around:" + slide, {{0.7F, 0.4F}, {0.75F, 0.6F}});
  EXPECT_EQ(library().query.image, slide);
  EXPECT_NEAR(library().query.region.value_or(Rect{}).x, 0.7 * 1120, 4);
}

TEST_F(WindowSlides, TheMaskIsAdjustedAndTheSlideCutAgain) {
  Do(ShowDialog{Dialog::kSlides});
  EXPECT_TRUE(Sees("2 tiles of 15 kept"));
  Drag("slider:Sensitivity", {{0.5F, 0.5F}, {1.2F, 0.5F}});
  EXPECT_TRUE(Sees("15 tiles of 15 kept"));
  EXPECT_EQ(TileCount(), 2U);
  Click("Cut this slide again");
  EXPECT_EQ(TileCount(), 15U);
}

}  // namespace
}  // namespace akin
