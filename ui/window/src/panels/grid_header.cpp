#include <algorithm>

#include "actions/concept_actions.h"
#include "actions/grid_actions.h"
#include "actions/search_actions.h"
#include "actions/view_actions.h"
#include "app/words.h"
#include "panels/commands.h"
#include "panels/panels.h"
#include "retrieval/base/text.h"
#include "widgets/panes.h"

namespace akin {
namespace {

std::string TitleOf(const Listing& listing) {
  const Query& query = listing.request.query;
  if (!listing.ranked()) {
    return (listing.size() < listing.total ? WithCommas(listing.size()) + " of " : "") +
           CountOf(listing.total, "image");
  }
  return (listing.size() == query.k
              ? "Best " + WithCommas(listing.size()) + " of " + WithCommas(listing.total)
              : CountOf(listing.size(), "result"));
}

// Whatever hides or reorders images stays in view, and goes at a click.
void DrawChips(Ui& ui, float room) {
  const LibraryState& library = ui.library();
  const Query& query = library.query;
  std::vector<std::pair<std::string, Action>> chips;
  const auto without = [&](const auto& change) {
    Query changed = query;
    change(changed);
    return SetQuery{changed};
  };
  if (library.liked_only) chips.emplace_back("The query and your likes", ListLikedOnly{false});
  if (library.lasso) chips.emplace_back("Lasso", LassoImages{});
  if (!query.other.empty()) {
    chips.emplace_back("Other " + query.other, without([](Query& q) { q.other.clear(); }));
  }
  if (!query.one_per.empty() && Ranks(query)) {
    chips.emplace_back("One per " + query.one_per, without([](Query& q) { q.one_per.clear(); }));
  }
  for (const std::string& field : Ranks(query) ? query.ignore : std::vector<std::string>()) {
    chips.emplace_back("Ignoring " + field,
                       without([&](Query& q) { std::erase(q.ignore, field); }));
  }
  for (const auto& [label, action] : chips) {
    ImGui::SameLine();
    if (Button(ui, {.label = label,
                    .hint = label + ". Click to remove",
                    .trailing = kIconClose,
                    .on = true,
                    .widest = ImMax(Px(40), room / chips.size() - Px(4))})) {
      ui.Emit(action);
    }
  }
}

void DrawGroupItems(Ui& ui) {
  const LibraryState& library = ui.library();
  const Query& query = library.query;
  if (library.catalog->fields.empty()) MenuHeading(ui, "These need a field, such as a label");
  const auto section = [&](const char* heading, const auto& is_on, const auto& toggle) {
    const ScopedId id(heading);
    MenuHeading(ui, heading);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, Px(4, 4));
    float used = 0;
    const float room = ImGui::GetContentRegionAvail().x;
    for (const std::string& field : library.catalog->fields) {
      const Control chip{
          .label = field, .emphasis = Emphasis::kFilled, .on = is_on(field), .widest = room};
      if (used > 0 && used + ButtonWidth(chip) <= room) {
        ImGui::SameLine();
      } else {
        used = 0;
      }
      used += ButtonWidth(chip) + Px(4);
      if (Button(ui, chip)) {
        Query changed = query;
        toggle(changed, field);
        ui.Emit(SetQuery{changed});
        ImGui::CloseCurrentPopup();
      }
      ui.Note(field, LastItem(), heading);
    }
    ImGui::PopStyleVar();
  };
  const auto choose = [&](const char* heading, std::string Query::* option) {
    section(
        heading, [&](const std::string& field) { return query.*option == field; },
        [&](Query& q, const std::string& field) { q.*option = q.*option == field ? "" : field; });
  };
  if (!query.image.empty()) choose("Leave out the query's own", &Query::other);
  choose("Show only the best of each", &Query::one_per);
  section(
      "Take out the likeness due to",
      [&](const std::string& field) { return std::ranges::count(query.ignore, field) > 0; },
      [](Query& q, const std::string& field) {
        if (std::erase(q.ignore, field) == 0) q.ignore.push_back(field);
      });
}

void DrawSortItems(Ui& ui) {
  const LibraryState& library = ui.library();
  const Sorting& now = library.session.sorting;
  const auto offer = [&](std::string_view label, const Sorting& sorting) {
    const bool on = sorting.field == now.field && sorting.concept_name == now.concept_name;
    if (MenuItem(ui, {.label = label, .on = on})) ui.Emit(SortBy{sorting});
  };
  offer("Order of indexing", {});
  offer("File name", {.field = "path"});
  if (!library.catalog->concepts.empty()) MenuHeading(ui, "Concepts");
  for (const ConceptSummary& summary : library.catalog->concepts) {
    const ScopedId id("concept");
    offer(summary.name, {.concept_name = summary.name, .descending = true});
  }
  if (!library.catalog->fields.empty()) MenuHeading(ui, "Fields");
  for (const std::string& field : library.catalog->fields) offer(field, {.field = field});
}

void DrawListingButtons(Ui& ui) {
  const LibraryState& library = ui.library();
  const Sorting& sorting = library.session.sorting;
  const bool ranked = Ranks(library.query);
  const std::string order = sorting.field == "path" ? "File name"
                            : sorting == Sorting{.descending = sorting.descending}
                                ? "Sort"
                                : sorting.field + sorting.concept_name;
  const Control menu{.icon = ranked ? kIconGroups : kIconSort,
                     .label = ranked ? std::string_view("Groups") : order,
                     .hint = ranked ? "Keep near copies and batch effects out of the results"
                                    : "Sort by a field or a concept",
                     .trailing = kIconExpand,
                     .widest = Px(170)};
  const float slider = Px(84);
  const float right = ButtonWidth(menu) + slider + Px(12) + (ranked ? 0 : Px(32));
  if (library.next_listing.arrived()) {
    TextBeside(ui, TitleOf(*library.listing), {.face = Face::kStrong});
  } else {
    ImGui::Dummy({0, ImGui::GetFrameHeight()});
  }
  DrawChips(ui, ImGui::GetContentRegionAvail().x - ImGui::GetItemRectSize().x - right - Px(8));
  SameLineRight(right);
  Menu(ui, menu, [&] { ranked ? DrawGroupItems(ui) : DrawSortItems(ui); });
  if (!ranked) {
    ImGui::SameLine();
    if (Button(ui,
               {.icon = sorting.descending ? kIconDown : kIconUp, .hint = "Reverse the order"})) {
      ui.Emit(SortBy{{sorting.field, sorting.concept_name, !sorting.descending}});
    }
  }
  ImGui::SameLine(0, Px(12));
  Looks looks = ui.looks();
  if (const auto move = Slider(ui, "Tile size", slider, looks.tile, Looks::kSmallestTile,
                               Looks::kLargestTile, Looks::kSmallestTile)) {
    looks.tile = move->value;
    ui.Emit(SetLooks{looks});
  }
  Hint(ui, "Tile size", "+ and -");
}

void DrawTeachItems(Ui& ui) {
  CommandItem(ui, KeyCommand::kNewConcept, {.label = "A new concept…"});
  for (const ConceptSummary& summary : ui.library().catalog->concepts) {
    for (const bool positive : {true, false}) {
      const std::string label = positive                   ? "These are " + summary.name
                                : summary.opposite.empty() ? "These are not " + summary.name
                                                           : "These are " + summary.opposite;
      if (!MenuItem(ui, {positive ? kIconCheck : kIconClose, label})) continue;
      Lesson lesson = LessonFrom(ui.library(), ExampleSource::kSelection, positive);
      lesson.name = summary.name;
      ui.Emit(TeachConcept{lesson});
    }
  }
}

}  // namespace

void DrawSelectionButtons(Ui& ui) {
  const bool roomy = ImGui::GetContentRegionAvail().x > Px(480);
  const auto label = [roomy](const char* text) { return roomy ? text : ""; };
  TextBeside(ui, WithCommas(ui.library().selection.size()) + " selected",
             {Tone::kAccent, Face::kStrong});
  ImGui::SameLine(0, Px(12));
  CommandButton(ui, KeyCommand::kLabel, {.label = label("Label")});
  ImGui::SameLine();
  CommandButton(ui, KeyCommand::kLike, {.label = label("Like")});
  ImGui::SameLine();
  CommandButton(ui, KeyCommand::kUnlike, {.label = label("Unlike")});
  ImGui::SameLine();
  Menu(ui, {kIconConcept, label("Teach"), "Teach a concept from the selection"},
       [&] { DrawTeachItems(ui); });
  ImGui::SameLine();
  CommandButton(ui, KeyCommand::kCompare, {.label = label("Compare")});
}

void DrawGridHeader(Ui& ui, const ImRect& area) {
  Bar("header", area, Tone::kStage, [&] {
    ImGui::SetCursorPosX(Px(14));
    if (ui.library().selection.empty()) return DrawListingButtons(ui);
    DrawSelectionButtons(ui);
    SameLineRight(ImGui::GetFrameHeight());
    if (Button(ui, Describe(KeyCommand::kBackOut, {.hint = "Select nothing"})))
      ui.Emit(SelectNone{});
  });
}

}  // namespace akin
