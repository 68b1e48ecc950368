// The player as a port that writes pictures: a scenario on each line of standard input, its trace on standard
// output. See docs/pixels.md.
#include <SDL_image.h>

#include <iostream>
#include <set>

#include "painter.h"
#include "rigproof/support/json_writer.h"

namespace player {
namespace {

namespace json = rigproof::json;
using rigproof::Unsupported;

void send(const json::Value& line) {
  std::cout << json::to_text(line) << '\n';
}

std::vector<double> numbers_of(json::View array) {
  std::vector<double> numbers;
  for (const json::View item : array.items()) numbers.push_back(item.number());
  return numbers;
}

/// OpenGL, with no display. SDL's software renderer snaps vertices to whole pixels, so it cannot pass.
class Screen {
 public:
  Screen() {
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) sdl_failed("cannot start SDL");
    window_ = own(SDL_CreateWindow("", 0, 0, 16, 16, SDL_WINDOW_HIDDEN), "cannot open a window");
    renderer_ =
        own(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_ACCELERATED | SDL_RENDERER_TARGETTEXTURE),
            "there is no OpenGL; install Mesa's EGL");
  }

  [[nodiscard]] SDL_Renderer* renderer() const { return renderer_.get(); }

 private:
  Owned<SDL_Window> window_;
  Owned<SDL_Renderer> renderer_;
};

/// A request's `camera`.
class Camera {
 public:
  Camera(json::View camera, SDL_Renderer* renderer, Textures textures)
      : renderer_(renderer),
        // A picture that lacks something would look like a bug in the runtime.
        painter_(renderer, std::move(textures), [](const std::string& lack) { throw Unsupported(lack); }),
        width_(static_cast<int>(camera.at("width").number())),
        height_(static_cast<int>(camera.at("height").number())),
        target_(own(
            SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET, width_, height_),
            "cannot make a picture")),
        folder_(camera.at("folder").string()) {
    const std::vector<double> m = numbers_of(camera.at("matrix"));
    const std::vector<double> color = numbers_of(camera.at("background"));
    view_ = {m.at(0), m.at(1), m.at(2), m.at(3), m.at(4), m.at(5)};
    background_ = {color.at(0), color.at(1), color.at(2)};
    for (const double frame : numbers_of(camera.at("frames"))) frames_.insert(static_cast<int>(frame));
  }

  [[nodiscard]] bool wants(int frame) const { return frames_.contains(frame); }

  /// Returns the PNG's path.
  std::string shoot(const rigproof::Instance& rig, int frame) {
    SDL_SetRenderTarget(renderer_, target_.get());
    painter_.paint(rig, view_, background_);
    const auto picture = own(SDL_CreateRGBSurfaceWithFormat(0, width_, height_, 24, SDL_PIXELFORMAT_RGB24),
                             "cannot make a picture");
    std::string file = (folder_ / (std::to_string(frame) + ".png")).string();
    if (SDL_RenderReadPixels(renderer_, nullptr, SDL_PIXELFORMAT_RGB24, picture->pixels, picture->pitch) !=
            0 ||
        IMG_SavePNG(picture.get(), file.c_str()) != 0)
      sdl_failed(file + ": cannot be written");
    return file;
  }

 private:
  SDL_Renderer* renderer_;
  Painter painter_;
  int width_;
  int height_;
  Owned<SDL_Texture> target_;
  std::filesystem::path folder_;
  rigproof::Matrix view_;
  rigproof::Color background_;
  std::set<int> frames_;
};

void play_or_fade(rigproof::Instance& rig, json::View step) {
  rigproof::FadeOptions options;
  for (const auto [key, value] : step.members()) {
    if (key == "times") {
      options.times = static_cast<int>(value.number());
    } else if (key == "duration") {
      options.seconds = value.number();
    } else if (key == "layer") {
      options.layer = static_cast<int>(value.number());
    } else if (key != "play" && key != "fade") {
      throw Unsupported("the step or option " + std::string(key));
    }
  }
  const auto played = step.find("play");
  if (played && options.layer != 0) throw Unsupported("the option layer of play");
  played ? rig.play(played->string(), options.times) : rig.fade(step.at("fade").string(), options);
}

void answer(json::View scenario, const Screen& screen) {
  const std::filesystem::path file = scenario.at("asset").string();
  std::vector<std::filesystem::path> atlases;
  for (const json::View atlas : scenario.at("atlases").items()) atlases.emplace_back(atlas.string());
  // A check asks for the very results of the format's own player.
  const auto asset = rigproof::Asset::load(file, {.atlases = atlases, .reference_defects = true});
  rigproof::Instance rig(asset, scenario.at("rig").string(), {rigproof::Conventions::format});
  const auto wanted = scenario.find("camera");
  if (!wanted) throw Unsupported("any group but pixels; pass --fields pixels");
  Camera camera(*wanted, screen.renderer(), {screen.renderer(), file, atlases});

  send(json::Object{{"trace", 1},
                    {"format", asset.contents().format},
                    {"producer", "sdl2-player 1"},
                    {"fields", json::Array{json::Value("pixels")}}});
  int frames = 0;
  for (const json::View step : scenario.at("steps").items()) {
    const auto seconds = step.find("advance");
    if (!seconds) {
      play_or_fade(rig, step);
      continue;
    }
    const auto repeats = step.find("frames");
    for (int left = repeats ? static_cast<int>(repeats->number()) : 1; left > 0; --left, ++frames) {
      rig.advance(seconds->number());
      json::Value frame = json::Object{{"frame", frames}};
      if (camera.wants(frames)) frame.set("pixels", camera.shoot(rig, frames));
      send(frame);
    }
  }
  send(json::Object{{"end", frames}});
}

}  // namespace
}  // namespace player

int main() try {
  namespace json = rigproof::json;
  const player::Screen screen;
  for (std::string line; std::getline(std::cin, line); std::cout.flush()) {
    try {
      json::Document document;
      player::answer(document.parse(line, "the scenario"), screen);
    } catch (const rigproof::Unsupported& missing) {
      player::send(json::Object{{"unsupported", missing.what()}});
    } catch (const std::exception& error) {
      player::send(json::Object{{"error", error.what()}});
    }
  }
} catch (const std::exception& error) {
  std::cerr << "player-adapter: " << error.what() << '\n';
  return 2;
}
