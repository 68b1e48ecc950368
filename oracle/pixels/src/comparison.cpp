#include "pixels/comparison.h"

#include "canvas.h"

namespace rigproof::pixels {
namespace {

constexpr std::array<Point, 4> diagonals{{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};

/// A pixel that is not as expected, and the range of values that right renderers give it.
struct Doubt {
  std::uint32_t index = 0;
  Pixel low = 0;
  Pixel high = 0;
  /// Of the latest four samples.
  std::array<std::uint16_t, 3> sum{};

  void admit(Pixel value) {
    const auto least = [&](int c) { return std::min(channel_of(low, c), channel_of(value, c)); };
    const auto most = [&](int c) { return std::max(channel_of(high, c), channel_of(value, c)); };
    low = pixel_of(least(0), least(1), least(2));
    high = pixel_of(most(0), most(1), most(2));
  }

  [[nodiscard]] bool allows(Pixel value, int levels) const {
    const auto fits = [&](int c) {
      return channel_of(value, c) >= channel_of(low, c) - levels &&
             channel_of(value, c) <= channel_of(high, c) + levels;
    };
    return fits(0) && fits(1) && fits(2);
  }
};

/// Four more drawings, with these distances from the centre along each diagonal.
struct Round {
  double coverage = 0;
  double shading = 0;
  /// Only their mean is a right value, as in supersampling.
  bool is_averaged = false;
};

Window window_around(const std::vector<Doubt>& doubts, Size size) {
  Window window(size.height);
  for (const Doubt& doubt : doubts) {
    Span& row = window[doubt.index / size.width];
    const auto x = static_cast<int>(doubt.index % size.width);
    row = {row.end > 0 ? row.begin : x, x + 1};
  }
  return window;
}

void widen(std::vector<Doubt>& doubts, const Round& round, const Scene& scene, Canvas& canvas) {
  const Window window = window_around(doubts, scene.size);
  for (const auto [x, y] : diagonals) {
    canvas.draw(scene, window,
                {{x * round.coverage, y * round.coverage}, {x * round.shading, y * round.shading}, x == y});
    for (Doubt& doubt : doubts) {
      const Pixel value = canvas.image.pixels[doubt.index];
      if (!round.is_averaged) doubt.admit(value);
      for (int c = 0; round.is_averaged && c < 3; ++c) doubt.sum[c] += channel_of(value, c);
    }
  }
  if (!round.is_averaged) return;
  for (Doubt& doubt : doubts) doubt.admit(pixel_of(doubt.sum[0] / 4, doubt.sum[1] / 4, doubt.sum[2] / 4));
}

void drop_lone_pixels(std::vector<Doubt>& doubts, Size size) {
  const int stride = size.width + 2;
  const auto place = [&](const Doubt& doubt) {
    return static_cast<int>((doubt.index / size.width + 1) * stride + doubt.index % size.width + 1);
  };
  std::vector<std::uint8_t> marks(static_cast<std::size_t>(stride) * (size.height + 2));
  for (const Doubt& doubt : doubts) marks[place(doubt)] = 1;
  std::erase_if(doubts, [&](const Doubt& doubt) {
    const std::uint8_t* at = &marks[place(doubt)];
    return std::ranges::none_of(std::array{1, stride - 1, stride, stride + 1},
                                [&](int step) { return at[step] != 0 || at[-step] != 0; });
  });
}

std::vector<std::uint8_t> unknown_pixels(const Scene& scene) {
  std::vector<std::uint8_t> unknown(scene.size.area());
  const Window window = whole_window(scene.size);
  for (const UnknownArea& area : scene.unknown) {
    for (const auto [x, y] : diagonals) stamp(area.shape, {x, y}, window, scene.size.width, unknown);
    stamp(area.shape, {}, window, scene.size.width, unknown);
  }
  return unknown;
}

bool is_blank(const Image& picture, Pixel background, int levels) {
  const Pixel first = picture.pixels.front();
  const bool is_background = distance(first, background) <= levels;
  return std::ranges::all_of(picture.pixels, [](Pixel pixel) { return channel_of(pixel, 3) == 0; }) ||
         (is_background && std::ranges::all_of(picture.pixels, [&](Pixel pixel) { return pixel == first; }));
}

}  // namespace

int distance(Pixel one, Pixel other) {
  const auto apart = [&](int c) { return std::abs(channel_of(one, c) - channel_of(other, c)); };
  return std::max(std::max(apart(0), apart(1)), apart(2));
}

Comparison compare(const Scene& scene, const Image& actual, const Tolerance& tolerance) {
  Canvas canvas(scene.size);
  canvas.draw(scene, whole_window(scene.size));
  Comparison result{canvas.image, unknown_pixels(scene)};
  const bool shows_nothing = is_blank(actual, scene.background, tolerance.levels);
  std::vector<Doubt> doubts;
  for (std::uint32_t i = 0; i < actual.pixels.size(); ++i) {
    const Pixel expected = result.expected.pixels[i];
    if (result.unknown[i] != 0 || (expected == scene.background && actual.pixels[i] == expected)) continue;
    const int error = distance(expected, actual.pixels[i]);
    if (error > tolerance.levels) doubts.push_back({i, expected, expected});
    if (distance(expected, scene.background) <= tolerance.levels) continue;
    ++result.drawn;
    result.identical += error == 0 ? 1 : 0;
    if (shows_nothing) result.wrong.push_back(i);
  }
  if (result.drawn <= tolerance.wrong_pixels) result.drawn = result.identical = 0;
  // However thin the drawn things are, a blank picture is not them antialiased.
  result.agrees = !shows_nothing || result.drawn == 0;
  if (!result.agrees) return result;

  for (const Round& round :
       {Round{0.5, tolerance.drift}, Round{0.25, 0.25, true}, Round{tolerance.drift * 3, -tolerance.drift}}) {
    if (doubts.size() <= tolerance.wrong_pixels) break;
    widen(doubts, round, scene, canvas);
    std::erase_if(doubts, [&](const Doubt& doubt) {
      return doubt.allows(actual.pixels[doubt.index], tolerance.levels);
    });
    drop_lone_pixels(doubts, scene.size);
  }
  result.agrees = doubts.size() <= tolerance.wrong_pixels;
  result.wrong.clear();
  for (const Doubt& doubt : doubts) result.wrong.push_back(doubt.index);
  return result;
}

Image difference_picture(const Comparison& comparison) {
  Image picture = comparison.expected;
  for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
    Pixel& pixel = picture.pixels[i];
    const int grey = (channel_of(pixel, 0) + channel_of(pixel, 1) + channel_of(pixel, 2)) / 8;
    pixel = pixel_of(grey, grey, comparison.unknown[i] != 0 ? grey + 120 : grey);
  }
  for (const std::uint32_t index : comparison.wrong) picture.pixels[index] = pixel_of(255, 48, 48);
  return picture;
}

}  // namespace rigproof::pixels
