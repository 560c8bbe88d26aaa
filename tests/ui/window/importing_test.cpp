#include "actions/download_actions.h"
#include "actions/file_actions.h"
#include "retrieval/base/files.h"
#include "retrieval/search/selection.h"
#include "retrieval/table/npy.h"
#include "support/inaturalist_server.h"
#include "ui/window/window_rig.h"

namespace akin {
namespace {

class WindowImports : public WindowRig {
 protected:
  WindowImports() { Open(); }

  void Drop(const std::string& name, const std::string& text) {
    WriteFile(home / name, text);
    Do(DropFiles{{home / name}});
  }

  SpecimenId Id(int red) { return workspace->library().Find(NameOf("red", red)).value(); }
  std::string Label(int red) { return workspace->column("label")->ValueOf(Id(red)); }
};

TEST_F(WindowImports, ADroppedTableGivesAnAccountAndCanBeUndone) {
  Drop("labels.csv", "path,label\n" + NameOf("red", 1) + ",ripe\nnowhere.png,lost\n");
  EXPECT_EQ(Label(1), "ripe");
  EXPECT_TRUE(Sees("1 row matched 1 image; 1 value changed in 1 field"));
  EXPECT_TRUE(Sees("nowhere.png"));
  Click("Undo the import");
  EXPECT_EQ(Label(1), "");
}

TEST_F(WindowImports, ACorrectionStaysUntilTheTableIsPreferred) {
  ApplyEdit(workspace->library(), kWindowSource, {{{"label", {{Id(1), "mine"}}}}});
  Drop("labels.csv", "path,label\n" + NameOf("red", 1) + ",ripe\n");
  EXPECT_EQ(Label(1), "mine");
  EXPECT_TRUE(Sees(NameOf("red", 1) + ": label 'mine', the table has 'ripe'"));
  Click("Use the table's values instead");
  EXPECT_EQ(Label(1), "ripe");
}

TEST_F(WindowImports, ATableWithoutPathsAsksHowToJoin) {
  Drop("colours.tsv", "label\tFolder\nwarm\tred\n");
  EXPECT_TRUE(Sees("the field “folder”"));
  Click("Import");
  EXPECT_EQ(Label(7), "warm");
  EXPECT_TRUE(Sees("1 row matched 12 images; 12 values changed in 1 field"));
}

TEST_F(WindowImports, AFolderWithPicturesIsAddedWhateverElseItHolds) {
  PutPicture(home / "more/a.png", 0, 9);
  WriteFile(home / "more/meta.xml", "<notes/>");
  Do(DropFiles{{home / "more"}});
  EXPECT_TRUE(Sees("Add 1 folder"));
}

TEST_F(WindowImports, DroppedVectorsOpenAsALibraryAndThenExtendIt) {
  const std::vector<float> values{1, 0, 0, 1};
  const std::string npy = NpyHeader(2, 2).append(reinterpret_cast<const char*>(values.data()), 16);
  WriteFile(home / "first.csv", "path\na\nb\n");
  Drop("first.npy", npy);
  workspace = std::make_unique<Workspace>(library().folder);
  EXPECT_THAT(Listed(), ElementsAre("a", "b"));
  WriteFile(home / "second.csv", "path\nc\nd\n");
  Drop("second.npy", npy);
  EXPECT_THAT(Listed(), ElementsAre("a", "b", "c", "d"));
  Click("Undo the import");
  EXPECT_THAT(Listed(), ElementsAre("a", "b"));
  EXPECT_THAT(All("error"), IsEmpty());
}

TEST_F(WindowImports, ATaxonIsDownloadedIndexedAndLabelled) {
  const INaturalistServer server(2);
  Do(DownloadTaxonPhotos{{.taxon = "57516", .api = server.api()}, 10});
  EXPECT_EQ(workspace->selection("taxon = 'Bombus terrestris'")->size(), 2);
  EXPECT_THAT(All("error"), IsEmpty());
}

TEST_F(WindowImports, AnArchivesPicturesAreFetchedOnlyWhenThatIsAccepted) {
  const INaturalistServer server(0);
  Drop("multimedia.txt",
       "gbifID\tidentifier\tlicense\n90001\t" + server.url() + "/photos/a.png\tCC0\n");
  EXPECT_EQ(server.Count("GET"), 0);
  Click("Download");
  EXPECT_EQ(workspace->selection("media_license = CC0")->size(), 1);
}

TEST_F(WindowImports, AnAddressIsSearchedFor) {
  const LoopbackServer server(
      [&](const std::string&) { return HttpReply{.body = ReadFile(NameOf("blue", 2))}; });
  Click(library().catalog->title);
  Click("Search with an image on the web…");
  Enter(server.url() + "/a.png");
  EXPECT_EQ(Listed().at(0), NameOf("blue", 2));
}

}  // namespace
}  // namespace akin
