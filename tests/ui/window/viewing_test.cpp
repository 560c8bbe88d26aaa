#include <cmath>

#include "actions/indexing_actions.h"
#include "actions/search_actions.h"
#include "actions/view_actions.h"
#include "panels/commands.h"
#include "retrieval/base/files.h"
#include "support/vectors.h"
#include "ui/window/window_rig.h"

namespace akin {
namespace {

using WindowViews = WindowRig;

TEST_F(WindowViews, TheViewerStepsThroughTheGrid) {
  Open();
  const Names tiles = Tiles();
  PointAt("tile:" + tiles[2]);
  Press(ImGuiKey_Space);
  EXPECT_THAT(All("viewed"), ElementsAre(tiles[2]));
  Press(ImGuiKey_RightArrow);
  EXPECT_THAT(All("viewed"), ElementsAre(tiles[3]));
  Press(ImGuiKey_Escape);
  EXPECT_THAT(All("selected"), ElementsAre(tiles[3]));
}

TEST_F(WindowViews, ZoomReachesEveryPixelOfALargeImageAndDrawsInItsCoordinates) {
  const std::string large = (home / "large.png").string();
  PutPicture(large, 0, 0, {3000, 2000});
  Open();
  Do(ViewImage{{.name = large}});
  EXPECT_THAT(All("detail"), IsEmpty());
  Press(ImGuiKey_Z);
  EXPECT_TRUE(Sees("100%"));
  EXPECT_THAT(All("detail"), ElementsAre("1.00"));

  const ImVec2 pane = Find("viewed:" + large).GetSize();
  Press(ImGuiKey_R);
  Drag("viewed:" + large, {{0.5F, 0.5F}, {0.75F, 0.75F}});
  const Rect box = library().query.region.value_or(Rect{});
  EXPECT_NEAR(box.x, 1500, 3);
  EXPECT_NEAR(box.y, 1000, 3);
  EXPECT_NEAR(box.width, pane.x / 4, 2);
}

TEST_F(WindowViews, ComparedImagesZoomTogether) {
  Open();
  const Names tiles = Tiles();
  Click("tile:" + tiles[0], ImGuiMod_Ctrl);
  Click("tile:" + tiles[7]);
  Press(ImGuiKey_C);
  ASSERT_THAT(All("viewed"), ElementsAre(tiles[0], tiles[7]));
  const float before = Find("viewed:" + tiles[7]).GetHeight();
  PointAt("viewed:" + tiles[0]);
  Wheel(1);
  EXPECT_GT(Find("viewed:" + tiles[7]).GetHeight(), before * 1.2);
}

TEST_F(WindowViews, ALassoOnTheMapFiltersTheGrid) {
  Open();
  Press(ImGuiKey_M);
  const CollectionMap& map = *library().map.layout;
  ASSERT_EQ(map.progress, 1);
  const auto point_of = [&](const std::string& image) {
    const MapPoint point = *map.PointOf(*workspace->library().Find(image));
    return ImVec2(point.x, point.y);
  };
  // The pointer stops on whole pixels, so the box grows until no image lies near its edge.
  const Names all = Listed();
  const auto within = [&](ImRect box, float margin) {
    box.Expand(margin);
    Names inside = all;
    std::erase_if(inside, [&](const std::string& image) { return !box.Contains(point_of(image)); });
    return inside;
  };
  ImRect reds(FLT_MAX, FLT_MAX, -FLT_MAX, -FLT_MAX);
  for (int number = 0; number < 12; ++number) reds.Add(point_of(NameOf("red", number)));
  reds.Expand(0.02F);
  while (within(reds, -0.01F) != within(reds, 0.01F)) reds.Expand(0.01F);
  Names inside = within(reds, 0);
  ASSERT_LT(inside.size(), all.size());
  Drag("map:", {reds.Min, reds.GetTR(), reds.Max, reds.GetBL()});
  EXPECT_EQ(Listed(), inside);

  Do(SearchLike{NameOf("blue", 0)});
  std::erase(inside, NameOf("blue", 0));
  EXPECT_THAT(Listed(), UnorderedElementsAreArray(inside));
  Click("Lasso");
  Do(SearchLike{NameOf("green", 0)});
  EXPECT_THAT(Listed(), SizeIs(35));
  EXPECT_THAT(All("trace"), ElementsAre("1", "2"));
  PointAt("trace:1");
  EXPECT_THAT(All("pointed"), ElementsAre(HasSubstr("/blue/")));
}

TEST_F(WindowViews, AMapThatWasLeftUnfinishedIsFinishedOnReturning) {
  Open();
  std::promise<void> left;
  Stall(app->mapper, left);
  for (const Stage stage : {Stage::kMap, Stage::kGrid}) {
    app->Apply(std::vector<Action>{ShowStage{stage}});
  }
  left.set_value();
  Settle();
  EXPECT_EQ(library().map.layout->progress, 0);
  Press(ImGuiKey_M);
  EXPECT_EQ(library().map.layout->progress, 1);
}

TEST_F(WindowViews, AHundredThousandTilesAreReachedOneByOne) {
  constexpr std::size_t kCount = 100'000;
  Library big(home / "big", OpenMode::kCreate);
  ImportRows(big, ClusteredVectors({.count = kCount, .dimension = 2}), 2);
  Open({.library = home / "big"});
  Do(SetLooks{{.tile = Looks::kLargestTile}});  // Twenty million pixels of grid.
  Press(ImGuiKey_End);
  EXPECT_THAT(All("selected"), ElementsAre("v99999"));
  EXPECT_LT(Tiles().size(), 10);
  const float top = Find("tile:v99999").Min.y;
  PointAt("tile:v99999");
  Wheel(0.025F);  // Three pixels.
  EXPECT_NEAR(Find("tile:v99999").Min.y, top + 3, 1);
  Press(ImGuiKey_A, ImGuiMod_Ctrl);
  EXPECT_TRUE(Sees("100,000 selected"));
  Press(ImGuiKey_T);
  Enter("everything");
  EXPECT_THAT(All("error"), ElementsAre(HasSubstr("At most 5,000 images")));
}

TEST_F(WindowViews, TheOldestTexturesMakeRoomForNewOnes) {
  constexpr std::size_t kBudget = 100'000;  // Three of these pictures.
  Mailbox mailbox([] {});
  Pictures pictures(mailbox, textures, kBudget);
  pictures.Reset(std::make_shared<Workspace>(home / "library"));
  for (int number = 0; number < 12; ++number) {
    const std::string image = NameOf("red", number);
    while (pictures.Get({image}, 128) == nullptr) {
      pictures.Load();
      std::this_thread::yield();
      mailbox.Deliver();
      pictures.Upload();
    }
    EXPECT_EQ(pictures.Get({image}, 128)->pixels, (Size{96, 72}));
    EXPECT_LE(textures.bytes(), kBudget);
  }
}

TEST_F(WindowViews, TheWindowSleepsWhenNothingChanges) {
  Open();
  Click("tile:" + Tiles()[0]);
  for (const ImGuiKey key : {ImGuiKey_G, ImGuiKey_M, ImGuiKey_Space, ImGuiKey_T}) {
    Press(key);
    for (int i = 0; i < 10; ++i) Frame();  // A tooltip may be on its way.
    EXPECT_TRUE(std::isinf(Frame())) << ImGui::GetKeyName(key);
  }
}

TEST_F(WindowViews, TheSheetListsEveryKeyAtAnySize) {
  Open();
  for (const auto& [size, zoom] : {std::pair(ImVec2(1280, 720), 1.0F), {{3840, 2160}, 2.5F}}) {
    display = size;
    Do(SetLooks{{.zoom = zoom}});
    Press(ImGuiKey_F1);
    for (const CommandInfo& command : AllCommands()) {
      EXPECT_TRUE(Sees(command.label) && Sees(command.keys)) << command.label;
    }
    Press(ImGuiKey_Escape);
    EXPECT_GE(Tiles().size(), 15);
  }
}

TEST_F(WindowViews, TheFontHasAccentedGreekAndCyrillicLetters) {
  Open();
  for (ImFont* font : ImGui::GetIO().Fonts->Fonts) {
    for (const char16_t letter : std::u16string_view(u"éßłőğệµΩλάЖщїґ×–“←")) {
      EXPECT_TRUE(font->IsGlyphInFont(letter)) << static_cast<int>(letter);
    }
  }
}

}  // namespace
}  // namespace akin
