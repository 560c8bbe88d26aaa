#pragma once

#include <vector>

#include "widgets/camera.h"

namespace akin {

// The collection in the plane. A drag draws a lasso, and a click searches.
class MapPanel {
 public:
  void Draw(Ui& ui, const ImRect& area);

 private:
  struct Spot {
    ImVec2 at;
    SpecimenId specimen{};
    bool listed = false;
  };

  // All that the spots follow from.
  struct View {
    std::weak_ptr<const CollectionMap> layout;
    std::weak_ptr<const Listing> listing;
    ImRect placed;
    ImRect area;
    float cell = 0;
    std::size_t stride = 0;

    bool operator==(const View& other) const;
  };

  void DrawMap(Ui& ui, const ImRect& area);
  void FindSpots(const LibraryState& library, const ImRect& placed, const ImRect& area);
  void DrawDots(const LibraryState& library, float radius) const;
  // As many as have room. Returns the one under the pointer, if any.
  const Spot* DrawPictures(Ui& ui) const;
  // True if the drag that is going on, or has just ended, is a lasso.
  bool DrawLasso(Ui& ui, const ImRect& placed);

  Camera camera_;
  std::vector<MapPoint> lasso_;
  bool lassoing_ = false;
  View view_;
  std::vector<Spot> spots_;  // In view; those that the grid lists come last, to lie on top.
};

// What colours the map, and how far its layout has come.
void DrawMapHeader(Ui& ui);

}  // namespace akin
