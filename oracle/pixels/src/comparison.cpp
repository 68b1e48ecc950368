#include "pixels/comparison.h"

#include <cstdlib>

#include "canvas.h"

namespace rigproof::pixels {
namespace {

constexpr std::array<Point, 4> diagonals{{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};

/// A pixel that is not as expected, and the range of values that right renderers give it.
struct Doubt {
  std::uint32_t index = 0;
  Pixel low = 0;
  Pixel high = 0;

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

Window window_around(const std::vector<Doubt>& doubts, Size size) {
  Window window(size.height);
  for (const Doubt& doubt : doubts) {
    Span& row = window[doubt.index / size.width];
    const auto x = static_cast<int>(doubt.index % size.width);
    row = {row.end > 0 ? row.begin : x, x + 1};
  }
  return window;
}

/// Admits what is drawn with the samples at these distances from the centre, along each diagonal.
void admit_shifts(std::vector<Doubt>& doubts, double coverage, double shading, const Scene& scene,
                  Canvas& canvas) {
  const Window window = window_around(doubts, scene.size);
  for (const auto [x, y] : diagonals) {
    canvas.draw(
        scene, window,
        {{x * coverage, y * coverage}, {x * shading, y * shading}, x == y ? Leaning::dark : Leaning::bright});
    for (Doubt& doubt : doubts) doubt.admit(canvas.image.pixels[doubt.index]);
  }
}

/// Admits the mean of `side` by `side` samples.
void admit_supersampling(std::vector<Doubt>& doubts, int side, const Scene& scene, Canvas& canvas) {
  const Window window = window_around(doubts, scene.size);
  const int count = side * side;
  std::vector<std::array<int, 3>> sums(doubts.size());
  for (int sample = 0; sample < count; ++sample) {
    const auto [row, column] = std::div(sample, side);
    const Point at{(column + 0.5) / side - 0.5, (row + 0.5) / side - 0.5};
    canvas.draw(scene, window, {at, at});
    for (std::size_t i = 0; i < doubts.size(); ++i) {
      for (int c = 0; c < 3; ++c) sums[i][c] += channel_of(canvas.image.pixels[doubts[i].index], c);
    }
  }
  for (std::size_t i = 0; i < doubts.size(); ++i)
    doubts[i].admit(pixel_of(sums[i][0] / count, sums[i][1] / count, sums[i][2] / count));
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

  // Each allowance costs further drawings, so it is made only while the picture would fail.
  const auto allow = [&](const auto& admit) {
    if (doubts.size() <= tolerance.wrong_pixels) return;
    admit();
    std::erase_if(doubts, [&](const Doubt& doubt) {
      return doubt.allows(actual.pixels[doubt.index], tolerance.levels);
    });
    drop_lone_pixels(doubts, scene.size);
  };
  allow([&] { admit_shifts(doubts, 0.5, tolerance.drift, scene, canvas); });
  allow([&] { admit_supersampling(doubts, 2, scene, canvas); });
  // Slivers and corners lie between the samples so far.
  allow([&] { admit_shifts(doubts, 0.1875, -tolerance.drift, scene, canvas); });
  // These differ from the above only in a few pixels: of the thinnest slivers, and of minified textures.
  if (doubts.size() < 1000 + result.drawn / 20) {
    allow([&] { admit_shifts(doubts, 0, tolerance.drift, scene, canvas); });
    allow([&] { admit_supersampling(doubts, 4, scene, canvas); });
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
