#include "actions/edit_actions.h"
#include "actions/file_actions.h"
#include "actions/search_actions.h"
#include "retrieval/base/files.h"
#include "ui/window/window_rig.h"

namespace akin {
namespace {

class WindowLabels : public WindowRig {
 protected:
  WindowLabels() { Open(); }

  // Read from the store, past the window.
  Names Labelled(const std::string& value) const {
    const Column labels = ReadColumn(workspace->library(), "label");
    Names names;
    for (std::size_t slot = 1; slot < labels.codes.size(); ++slot) {
      const auto id = static_cast<SpecimenId>(slot);
      if (labels.ValueOf(id) == value) names.push_back(workspace->library().Describe(id).name);
    }
    return names;
  }

  void Label(const std::string& value) {
    Press(ImGuiKey_L);
    Enter(value);
  }
};

TEST_F(WindowLabels, ALabelGoesToExactlyTheImagesShownAsSelected) {
  Click("Sort");
  Click("File name");
  Click("Reverse the order");
  const Names tiles = Tiles();
  ASSERT_EQ(tiles.front(), NameOf("red", 11));
  Click("tile:" + tiles[1], ImGuiMod_Ctrl);
  Click("tile:" + tiles[4], ImGuiMod_Shift);
  Click("tile:" + tiles[2]);  // While gathering, a click drops one.
  const Names chosen{tiles[1], tiles[3], tiles[4]};
  EXPECT_EQ(All("selected"), chosen);
  Label("Ökotyp ##1 %s");
  EXPECT_THAT(Labelled("Ökotyp ##1 %s"), UnorderedElementsAreArray(chosen));
  EXPECT_THAT(All("notice"), ElementsAre(HasSubstr("on 3 images")));
  EXPECT_TRUE(Sees("Ökotyp ##1 %s"));
}

TEST_F(WindowLabels, WhatAFilterHidesIsNoLongerSelected) {
  Press(ImGuiKey_A, ImGuiMod_Ctrl);
  EXPECT_TRUE(Sees("36 selected"));
  Click("count:green");
  EXPECT_TRUE(Sees("12 selected"));
  const Names green = Tiles();
  Click("count:green");
  Label("leaf");
  EXPECT_EQ(Labelled("leaf"), green);
}

TEST_F(WindowLabels, AnEmptySelectionDoesNothing) {
  const Revision before = workspace->library().revision();
  PointAt("tile:" + Tiles()[0]);
  for (const ImGuiKey key : {ImGuiKey_L, ImGuiKey_Y, ImGuiKey_N}) Press(key);
  Do(LabelSelection{"label", "stray"});
  EXPECT_EQ(workspace->library().revision(), before);
  EXPECT_EQ(library().query, Query{});
  EXPECT_EQ(app->state.dialog, Dialog::kNone);
}

TEST_F(WindowLabels, LabelsAndSearchesAreUndoneInTheirOrder) {
  const std::string image = Tiles()[0];
  Press(ImGuiKey_RightArrow);
  Label("first");
  Label("second");
  const FieldValue value =
      ReadFields(workspace->library(), *workspace->library().Find(image)).back();
  EXPECT_EQ(value.source, "window");
  EXPECT_EQ(value.replaced, "first");
  EXPECT_THAT(value.author, Not(IsEmpty()));
  Press(ImGuiKey_Enter);

  Press(ImGuiKey_Z, ImGuiMod_Ctrl);
  EXPECT_EQ(library().query.image, "");
  EXPECT_THAT(Labelled("second"), ElementsAre(image));
  Press(ImGuiKey_Z, ImGuiMod_Ctrl);
  EXPECT_THAT(Labelled("first"), ElementsAre(image));
  Press(ImGuiKey_Z, ImGuiMod_Ctrl | ImGuiMod_Shift);
  EXPECT_THAT(Labelled("second"), ElementsAre(image));
}

TEST_F(WindowLabels, AnUndoRightBehindALabelUndoesThatLabel) {
  Click("tile:" + Tiles()[0]);
  Press(ImGuiKey_RightArrow);
  app->Apply(std::vector<Action>{LabelSelection{"label", "hasty"}, UndoLast{}});
  Settle();
  EXPECT_THAT(Labelled("hasty"), IsEmpty());
  EXPECT_THAT(All("query"), SizeIs(1));
}

TEST_F(WindowLabels, AKnownValueIsOfferedAndTheLastIsRepeated) {
  const Names tiles = Tiles();
  Press(ImGuiKey_RightArrow);
  Label("band neutrophil");
  Press(ImGuiKey_RightArrow);
  Press(ImGuiKey_L, ImGuiMod_Shift);
  Press(ImGuiKey_RightArrow);
  Press(ImGuiKey_L);
  Type("NEU");
  Press(ImGuiKey_DownArrow);
  Press(ImGuiKey_Enter);
  EXPECT_THAT(Labelled("band neutrophil"), ElementsAre(tiles[0], tiles[1], tiles[2]));
  Press(ImGuiKey_L);
  Click("Clear this field");
  EXPECT_THAT(Labelled("band neutrophil"), SizeIs(2));
}

TEST_F(WindowLabels, ExportsHoldTheSelectionAndAskBeforeReplacing) {
  const Names tiles = Tiles();
  Click("tile:" + tiles[3], ImGuiMod_Ctrl);
  const auto export_to = [&](const std::string& item, const std::string& name) {
    Click("Export");
    Click(item);
    Enter((home / name).string());
  };
  WriteFile(home / "out.csv", "precious");
  export_to("As a table…", "out.csv");
  EXPECT_EQ(ReadFile(home / "out.csv"), "precious");
  Click("Replace it");
  EXPECT_THAT(ReadFile(home / "out.csv"), HasSubstr(tiles[3]));
  EXPECT_THAT(ReadFile(home / "out.csv"), Not(HasSubstr(tiles[4])));

  export_to("As a folder of copies…", "copies");
  const std::vector<std::filesystem::path> copies(
      std::filesystem::directory_iterator(home / "copies"), {});
  ASSERT_THAT(copies, SizeIs(1));
  EXPECT_EQ(ReadFile(copies[0]), ReadFile(tiles[3]));
  export_to("As a web page…", "page.html");
  EXPECT_THAT(ReadFile(home / "page.html"), HasSubstr("data:image/jpeg"));
  export_to("Every image's fields…", "all.csv");
  EXPECT_THAT(ReadFile(home / "all.csv"), HasSubstr(tiles[4]));
}

TEST_F(WindowLabels, ThePathsOfASelectionAreCopied) {
  const Names tiles = Tiles();
  Press(ImGuiKey_RightArrow);
  Press(ImGuiKey_RightArrow, ImGuiMod_Shift);
  Press(ImGuiKey_C, ImGuiMod_Ctrl);
  EXPECT_EQ(ImGui::GetClipboardText(), tiles[0] + "\n" + tiles[1]);
}

}  // namespace
}  // namespace akin
