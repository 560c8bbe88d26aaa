#pragma once

#include <algorithm>

namespace akin {

struct Size {
  int width = 0;
  int height = 0;
  bool operator==(const Size&) const = default;
};

// Points and rectangles are in pixels of the upright, full-size image, from its top left.
struct Point {
  double x = 0;
  double y = 0;
  bool operator==(const Point&) const = default;
};

struct Rect {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;

  double right() const { return x + width; }
  double bottom() const { return y + height; }
  double area() const { return width * height; }
  bool empty() const { return !(width > 0 && height > 0); }
  bool operator==(const Rect&) const = default;
};

inline Rect Bounds(Size size) { return {0, 0, 1.0 * size.width, 1.0 * size.height}; }

inline Rect Intersect(const Rect& a, const Rect& b) {
  const double x = std::max(a.x, b.x);
  const double y = std::max(a.y, b.y);
  return {x, y, std::max(0.0, std::min(a.right(), b.right()) - x),
          std::max(0.0, std::min(a.bottom(), b.bottom()) - y)};
}

// The share of each side of an image that the model does not see: label cards, scale bars.
struct Margin {
  double top = 0;
  double right = 0;
  double bottom = 0;
  double left = 0;
  bool operator==(const Margin&) const = default;
};

inline Rect Inset(const Rect& rect, const Margin& margin) {
  return {rect.x + rect.width * margin.left, rect.y + rect.height * margin.top,
          rect.width * (1 - margin.left - margin.right),
          rect.height * (1 - margin.top - margin.bottom)};
}

}  // namespace akin
