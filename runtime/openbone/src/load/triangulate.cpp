#include "load/triangulate.h"

#include <algorithm>

#include "maths.h"

namespace rigproof::openbone {
namespace {

/// Positive if the way from `a` through `b` to `c` turns left.
double left_turn(Point a, Point b, Point c) {
  return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
}

bool opposite_signs(double one, double other) {
  return (one > 0 && other < 0) || (one < 0 && other > 0);
}

struct Span {
  Point from;
  Point to;

  [[nodiscard]] double side(Point p) const { return left_turn(from, to, p); }
  [[nodiscard]] bool box_holds(Point p) const {
    return p.x >= std::min(from.x, to.x) && p.x <= std::max(from.x, to.x) && p.y >= std::min(from.y, to.y) &&
           p.y <= std::max(from.y, to.y);
  }
  [[nodiscard]] bool holds(Point p) const { return side(p) == 0 && box_holds(p); }
  [[nodiscard]] bool crosses(const Span& other) const {
    return opposite_signs(side(other.from), side(other.to)) &&
           opposite_signs(other.side(from), other.side(to));
  }
  [[nodiscard]] bool meets(const Span& other) const {
    const auto apart = [](double a, double b, double c, double d) {
      return std::min(a, b) > std::max(c, d) || std::max(a, b) < std::min(c, d);
    };
    if (apart(from.x, to.x, other.from.x, other.to.x) || apart(from.y, to.y, other.from.y, other.to.y))
      return false;
    return crosses(other) || holds(other.from) || holds(other.to) || other.holds(from) || other.holds(to);
  }
};

/// Edges included, for a triangle that runs counter-clockwise.
bool triangle_holds(Point a, Point b, Point c, Point p) {
  const Span box{{std::min({a.x, b.x, c.x}), std::min({a.y, b.y, c.y})},
                 {std::max({a.x, b.x, c.x}), std::max({a.y, b.y, c.y})}};
  const auto on_left = [p](Point from, Point to) {
    return (from.x - p.x) * (to.y - p.y) >= (to.x - p.x) * (from.y - p.y);
  };
  return box.box_holds(p) && on_left(c, a) && on_left(a, b) && on_left(b, c);
}

/// A counter-clockwise polygon as indices of the outline's points, turned so that the corner in hand is
/// first.
using Ring = std::vector<std::uint32_t>;

class EarClipper {
 public:
  EarClipper(std::span<const double> outline, std::size_t& work_left)
      : outline_(outline), work_left_(work_left) {}

  std::optional<std::vector<std::uint32_t>> run() {
    waiting_.push_back(whole_outline());
    while (!waiting_.empty() && work_left_ > 0) {
      ring_ = std::move(waiting_.back());
      waiting_.pop_back();
      finish_ring();
    }
    return work_left_ > 0 ? std::optional(std::move(triangles_)) : std::nullopt;
  }

 private:
  [[nodiscard]] Ring whole_outline() const {
    const auto count = static_cast<std::uint32_t>(outline_.size() / 2);
    if (count < 3) return {};
    Ring ring;
    double doubled_area = 0;
    for (std::uint32_t i = 0; i < count; ++i) {
      const Point before = point_at(outline_, (i + count - 1) % count);
      doubled_area += (before.x - point_at(outline_, i).x) * (point_at(outline_, i).y + before.y);
      ring.push_back(i);
    }
    if (!(doubled_area > 0)) std::reverse(ring.begin(), ring.end());
    // Clipping starts at the last corner, unless that only repeats the first.
    if (point_at(outline_, ring.back()) == point_at(outline_, ring.front())) {
      ring.pop_back();
    } else {
      std::rotate(ring.begin(), ring.end() - 1, ring.end());
    }
    return ring;
  }

  // Places count from the ring's first corner, and may run past either end.
  [[nodiscard]] int size() const { return static_cast<int>(ring_.size()); }
  [[nodiscard]] int wrapped(int place) const { return (place % size() + size()) % size(); }
  [[nodiscard]] std::uint32_t index(int place) const { return ring_[wrapped(place)]; }
  [[nodiscard]] Point at(int place) const { return point_at(outline_, index(place)); }
  [[nodiscard]] double turn(int a, int b, int c) const { return left_turn(at(a), at(b), at(c)); }
  [[nodiscard]] double bend(int place) const { return turn(place - 1, place, place + 1); }
  [[nodiscard]] bool adds_nothing(int place) const { return at(place) == at(place + 1) || bend(place) == 0; }

  void start_at(int place) { std::rotate(ring_.begin(), ring_.begin() + wrapped(place), ring_.end()); }
  void drop(int place) { ring_.erase(ring_.begin() + wrapped(place)); }
  bool work(std::size_t amount) {
    work_left_ -= std::min(work_left_, amount);
    return work_left_ > 0;
  }

  /// Clips ears, and each time that none is left tries a stronger remedy.
  void finish_ring() {
    bool untwisted = false;
    while (size() >= 3 && work_left_ > 0) {
      if (clip_next_ear() || drop_idle_corners()) continue;
      if (untwisted) return split();
      untwist();
      untwisted = true;
    }
  }

  [[nodiscard]] bool is_ear(int place) const {
    const Point before = at(place - 1);
    const Point tip = at(place);
    const Point after = at(place + 1);
    if (!(left_turn(before, tip, after) > 0)) return false;
    for (int other = place + 2; other < place + size() - 1; ++other) {
      const Point p = at(other);
      if (p != before && triangle_holds(before, tip, after, p) && bend(other) <= 0) return false;
    }
    return true;
  }

  bool clip_next_ear() {
    for (int place = 0; place < size() && work(bend(place) > 0 ? ring_.size() : 1); ++place) {
      if (!is_ear(place)) continue;
      triangles_.insert(triangles_.end(), {index(place - 1), index(place), index(place + 1)});
      start_at(place);
      drop(0);
      return true;
    }
    return false;
  }

  /// Drops repeated corners and those on a straight line. After each, the corner before it is in hand.
  bool drop_idle_corners() {
    const int before = size();
    for (int place = 0; place < size() && size() > 1; ++place) {
      if (!adds_nothing(place) || !work(ring_.size())) continue;
      start_at(place - 1);
      drop(1);
      place = -1;
    }
    return size() < before;
  }

  /// Whether the way from one corner to another sets out into the polygon.
  [[nodiscard]] bool faces(int from, int to) const {
    if (bend(from) > 0) return turn(from, to, from + 1) <= 0 && turn(from, from - 1, to) <= 0;
    return turn(from, to, from - 1) > 0 || turn(from, from + 1, to) > 0;
  }

  /// Where the edges on either side of an edge cross, covers the little loop with a triangle.
  void untwist() {
    const int before = size();
    for (int place = 0; place < size() && size() >= 4; ++place) {
      const bool twisted = Span{at(place - 1), at(place)}.crosses({at(place + 1), at(place + 2)});
      if (!twisted || !faces(place - 1, place + 2) || !faces(place + 2, place - 1)) continue;
      triangles_.insert(triangles_.end(), {index(place - 1), index(place), index(place + 2)});
      start_at(place + 2);
      ring_.resize(ring_.size() - 2);
      place = 0;
    }
    if (size() < before) drop_idle_corners();
  }

  bool is_diagonal(int a, int b) {
    const bool pinch = at(a) == at(b) && bend(a) < 0 && bend(b) < 0;
    const bool in_line = turn(a - 1, a, b - 1) == 0 && turn(a, b - 1, b) == 0;
    if (!pinch && (!faces(a, b) || !faces(b, a) || in_line)) return false;
    work(ring_.size());
    const Span diagonal{at(a), at(b)};
    const Point middle{(at(a).x + at(b).x) / 2, (at(a).y + at(b).y) / 2};
    const auto is_end = [&](int place) { return index(place) == index(a) || index(place) == index(b); };
    bool inside = false;
    for (int place = 0; place < size(); ++place) {
      const Point p = at(place);
      const Point q = at(place + 1);
      if (!is_end(place) && !is_end(place + 1) && Span{p, q}.meets(diagonal)) return false;
      if ((p.y > middle.y) != (q.y > middle.y) &&
          middle.x < (q.x - p.x) * (middle.y - p.y) / (q.y - p.y) + p.x) {
        inside = !inside;
      }
    }
    return pinch || inside;
  }

  /// Sets aside a part whose first edge is a new cut, without the idle corners that the cut left.
  void postpone(Ring part) {
    ring_ = std::move(part);
    // The sweep runs from `place` up to the first corner, which steps back whenever it is dropped itself.
    start_at(1);
    for (int place = size() - 1; size() > 1;) {
      if (adds_nothing(place)) {
        drop(place);
        if (place == 0) start_at(-1);
        place = std::max(0, place - 1);
      } else if (place == 0) {
        break;
      } else {
        place = wrapped(place + 1);
      }
    }
    waiting_.push_back(std::move(ring_));
  }

  /// Cuts the ring in two along the first diagonal. Without one, what is left stays uncovered.
  void split() {
    for (int a = 0; a < size(); ++a) {
      for (int b = a + 2; b < a + size() - 1 && work(1); ++b) {
        if (!is_diagonal(a, b)) continue;
        Ring rest{index(a)};
        for (int place = b; place < a + size(); ++place) rest.push_back(index(place));
        Ring cut_off{index(b)};
        for (int place = a; place < b; ++place) cut_off.push_back(index(place));
        postpone(std::move(cut_off));
        postpone(std::move(rest));
        return;
      }
    }
  }

  std::span<const double> outline_;
  std::size_t& work_left_;
  Ring ring_;
  std::vector<Ring> waiting_;
  std::vector<std::uint32_t> triangles_;
};

}  // namespace

std::optional<std::vector<std::uint32_t>> triangulate(std::span<const double> outline,
                                                      std::size_t& work_left) {
  return EarClipper(outline, work_left).run();
}

}  // namespace rigproof::openbone
