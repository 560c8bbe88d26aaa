#pragma once

#include <string_view>

#include "widgets/ui.h"

// Text is drawn as it is: none of these takes it for a format or a label.

namespace akin {

struct TextStyle {
  Tone tone = Tone::kText;
  Face face = Face::kBody;
  float align = 0;  // 0 is left, and 1 right.
};

// In the present font.
float TextWidth(std::string_view text);

// One line, centred in the box's height, and cut short with an ellipsis if it does not fit.
void TextIn(Ui& ui, const ImRect& box, std::string_view text, const TextStyle& style = {});
void IconAt(ImVec2 centre, const char* icon, ImU32 colour, float points = 18);

// These take their place in the layout. A width of 0 is the text's own, as far as there is room.
void Text(Ui& ui, std::string_view text, const TextStyle& style = {}, float width = 0);
// The same, as high as a button.
void TextBeside(Ui& ui, std::string_view text, const TextStyle& style = {}, float width = 0);
void Paragraph(Ui& ui, std::string_view text, const TextStyle& style = {});
void Heading(Ui& ui, std::string_view text);

// Whether the pointer has rested on the last item long enough for a tooltip.
bool PointerRests(Ui& ui);
// A tooltip for the last item.
void Hint(Ui& ui, std::string_view text, std::string_view keys = "");

}  // namespace akin
