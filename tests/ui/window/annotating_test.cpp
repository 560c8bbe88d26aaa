#include "actions/file_actions.h"
#include "actions/search_actions.h"
#include "actions/view_actions.h"
#include "annotations/actions.h"
#include "retrieval/base/files.h"
#include "ui/window/window_rig.h"

namespace akin {
namespace {

class WindowAnnotations : public WindowRig {
 protected:
  WindowAnnotations() {
    const AnnotatedImage image{
        NameOf("red", 0),
        {96, 72},
        {{.label = "wing", .box = {8, 8, 80, 56}}, {.label = "spot", .box = {60, 12, 20, 20}}}};
    WriteFile(home / "boxes.json", WriteCoco({&image, 1}));
    Open();
    Do(DropFiles{{home / "boxes.json"}});
    Click("Done");
  }
};

TEST_F(WindowAnnotations, AClickOnOneSearchesByTheSmallestThere) {
  Do(SearchLike{NameOf("red", 0)});
  EXPECT_THAT(All("annotation"), ElementsAre("wing", "spot"));
  Click("annotation:spot");
  EXPECT_EQ(library().query.region, (Rect{60, 12, 20, 20}));
  Click("annotated:wing");
  EXPECT_EQ(library().query.region, (Rect{8, 8, 80, 56}));
  Click("Outline annotations on pictures");
  EXPECT_THAT(All("annotation"), IsEmpty());
}

TEST_F(WindowAnnotations, TheViewerShowsThemAndTakesAClick) {
  Do(ViewImage{{.name = NameOf("red", 0)}});
  Click("annotation:spot");
  Settle([&] { return library().query.region.has_value(); });
  EXPECT_EQ(library().query.region, (Rect{60, 12, 20, 20}));
}

TEST_F(WindowAnnotations, AnImportIsUndoneAndRedone) {
  Press(ImGuiKey_Z, ImGuiMod_Ctrl);
  EXPECT_FALSE(HasAnnotations(workspace->library()));
  Press(ImGuiKey_Z, ImGuiMod_Ctrl | ImGuiMod_Shift);
  EXPECT_TRUE(HasAnnotations(workspace->library()));
}

TEST_F(WindowAnnotations, TheyAreIndexedAsObjects) {
  Do(IndexAnnotatedObjects{});
  Settle([&] { return workspace->library().Count().present == 38; });
  EXPECT_TRUE(workspace->library().Find(NameOf("red", 0) + "#object2"));
}

}  // namespace
}  // namespace akin
