#include <random>

#include "pixels/comparison.h"
#include "pixels/rasteriser.h"
#include "testing.h"

using namespace rigproof;
using namespace rigproof::pixels;

namespace {

Item square(double left, double top, double side, Color color = {}) {
  const std::vector<Point> corners{
      {left, top}, {left + side, top}, {left + side, top + side}, {left, top + side}};
  return {.name = "square", .shape = {corners, {0, 1, 2, 0, 2, 3}}, .uvs = corners, .color = color};
}

Scene scene_with(std::vector<Item> items, Size size = {16, 16}, Pixel background = Camera::background) {
  return {.items = std::move(items), .size = size, .background = background};
}

trace::Frame frame_with(std::size_t number, std::string texture, double x) {
  return {
      .number = number,
      .slots = {
          {.name = "slot", .vertices = {x, 0, x + 10, 0, x + 10, 20, x, 20}, .texture = std::move(texture)}}};
}

}  // namespace

TEST_CASE("triangles that share edges cover each pixel once") {
  std::mt19937 dice(1);
  for (int round = 0; round < 50; ++round) {
    // On halves of pixels, so that edges run through their centres.
    const auto inside = [&] { return static_cast<double>(dice() % 31 + 1) / 2; };
    Item fan = square(0, 0, 16, {0.2, 0.2, 0.2, 1});
    fan.shape.vertices.push_back({inside(), inside()});
    fan.uvs.emplace_back();
    fan.shape.indices = {0, 1, 4, 4, 2, 1, 2, 3, 4, 0, 4, 3};
    fan.blend = BlendMode::add;
    CHECK(draw(scene_with({fan})).pixels == Image({16, 16}, pixel_of(153, 153, 153)).pixels);
  }
}

TEST_CASE("texels are premultiplied, then filtered at the centres of pixels") {
  Image image({2, 1});
  image.pixels = {pixel_of(200, 0, 0), pixel_of(0, 255, 0, 0)};
  const Texture texture(image);
  Item item = square(0, 0, 4);
  item.texture = &texture;
  item.uvs = {{0, 0}, {2, 0}, {2, 1}, {0, 1}};
  const Pixel black = pixel_of(0, 0, 0);
  CHECK(draw(scene_with({item}, {4, 1}, black)).pixels ==
        std::vector{pixel_of(200, 0, 0), pixel_of(150, 0, 0), pixel_of(50, 0, 0), black});
  item.nearest = true;
  CHECK(draw(scene_with({item}, {4, 1}, black)).pixels ==
        std::vector{pixel_of(200, 0, 0), pixel_of(200, 0, 0), black, black});
}

TEST_CASE("each blend mode has its formula") {
  // The source is 0.8, 0.2, 0.6 at an alpha of 0.6. It meets 0.2, 0.8, 0.4, which lies on a background of
  // 0.4.
  const auto [mode, expected] = GENERATE(table<BlendMode, Pixel>({
      {BlendMode::normal, pixel_of(143, 112, 133)},
      {BlendMode::layer, pixel_of(143, 112, 133)},
      {BlendMode::add, pixel_of(173, 235, 194)},
      {BlendMode::subtract, pixel_of(0, 173, 10)},
      {BlendMode::multiply, pixel_of(45, 106, 78)},
      {BlendMode::screen, pixel_of(149, 210, 157)},
      {BlendMode::darken, pixel_of(51, 112, 102)},
      {BlendMode::lighten, pixel_of(143, 204, 133)},
      {BlendMode::difference, pixel_of(112, 173, 71)},
      {BlendMode::overlay, pixel_of(69, 186, 114)},
      {BlendMode::hard_light, pixel_of(124, 131, 120)},
      {BlendMode::invert, pixel_of(143, 112, 133)},
      {BlendMode::erase, pixel_of(82, 143, 102)},
      {BlendMode::alpha, pixel_of(71, 163, 102)},
  }));
  Item source = square(0, 0, 16, {0.8, 0.2, 0.6, 0.6});
  source.blend = mode;
  CAPTURE(name_of(mode));
  CHECK(draw(scene_with({square(0, 0, 16, {0.2, 0.8, 0.4, 1}), source})).at(3, 5) == expected);
}

TEST_CASE("absurd numbers draw nothing out of bounds") {
  const Texture texture(test_card({8, 8}, "card"));
  const double absurd =
      GENERATE(1e300, -1e300, 1e-300, 3e9, std::nan(""), std::numeric_limits<double>::infinity());
  std::vector<Item> items(3, square(2, 2, 8));
  for (Item& item : items) item.texture = &texture;
  items[0].shape.vertices[1].x = absurd;
  items[1].uvs[2].y = absurd;
  items[2].color = {absurd, absurd, absurd, absurd};
  CHECK(draw(scene_with(items)).at(5, 15) == Camera::background);
}

TEST_CASE("a sprite of 3 by 3 pixels is missed wherever it lies, and so is a faint change of a large one") {
  const Item ground = square(10, 10, 490, {0.5, 0.5, 0.5, 1});
  const Image without = draw(scene_with({ground}, {512, 512}));
  for (const double at : {100.0, 100.3, 100.5, 100.9})
    CHECK_FALSE(compare(scene_with({ground, square(at, at, 3)}, {512, 512}), without).agrees);
  CHECK(compare(scene_with({square(10, 10, 490, {0.52, 0.5, 0.5, 1})}, {512, 512}), without).agrees);
  CHECK_FALSE(compare(scene_with({square(10, 10, 490, {0.53, 0.5, 0.5, 1})}, {512, 512}), without).agrees);
}

TEST_CASE("a blank picture does not pass for a hairline, and shows nothing where nothing is drawn") {
  const Image blank({16, 16}, Camera::background);
  Item hairline = square(0, 0, 16);
  hairline.shape.vertices = {{0, 4.4}, {16, 4.4}, {16, 4.6}, {0, 4.6}};
  CHECK_FALSE(compare(scene_with({hairline}), blank).agrees);
  const Comparison faint = compare(scene_with({square(0, 0, 16, {.a = 0.01})}), blank);
  CHECK((faint.agrees && faint.drawn == 0));
  CHECK_FALSE(compare(scene_with({}), draw(scene_with({square(4, 4, 4)}))).agrees);
}

TEST_CASE("an offset of alpha may show clear texels in any colour, but not leave them out") {
  const Texture clear(Image({1, 1}));
  Item lifted = square(0, 0, 16);
  lifted.texture = &clear;
  lifted.offset.a = 0.5;
  const Scene scene = scene_with({lifted});
  CHECK(compare(scene, draw(scene_with({square(0, 0, 16, {0, 1, 0, 0.5})}))).agrees);
  CHECK_FALSE(compare(scene, draw(scene_with({}))).agrees);
}

TEST_CASE("the camera takes a frame that alone shows an image, and fits what it takes") {
  CameraPlanner planner;
  for (std::size_t number = 0; number < 100; ++number)
    planner.add(frame_with(number, number == 57 ? "rare" : "usual",
                           number == 81 ? std::nan("") : static_cast<double>(number)));
  const std::vector<std::size_t> frames = planner.telling_frames();
  CHECK(frames == std::vector<std::size_t>{0, 36, 57});
  CHECK(planner.distinct_frames().size() == 99);
  const Matrix matrix = planner.camera_for(frames, true).matrix;
  const Point top_left = matrix.apply({0, 20});
  const Point bottom_right = matrix.apply({67, 0});
  CHECK((top_left.x > 0 && top_left.x < 40 && bottom_right.x > 472 && bottom_right.x < 512));
  CHECK(top_left.y < bottom_right.y);
}

TEST_CASE("a PNG is read as it was written, and every truncation of it is refused") {
  const Image card = test_card({13, 7}, "card");
  const std::string bytes = encode_png(card);
  CHECK(decode_png(bytes, "card.png").pixels == card.pixels);
  for (std::size_t size = 0; size < bytes.size(); ++size)
    CHECK_THROWS_WITH(decode_png(bytes.substr(0, size), "card.png"),
                      Catch::Matchers::StartsWith("card.png: cannot be read"));
}
