// The player as a port that writes pictures: a scenario on each line of standard input, its trace on standard
// output. See docs/pixels.md.
#include <SDL_image.h>

#include <iostream>
#include <nlohmann/json.hpp>
#include <set>

#include "painter.h"

namespace player {
namespace {

using Json = nlohmann::ordered_json;
using rigproof::Unsupported;

void send(const Json& line) {
  std::cout << line.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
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
  Camera(const Json& camera, SDL_Renderer* renderer, Textures textures)
      : renderer_(renderer),
        // A picture that lacks something would look like a bug in the runtime.
        painter_(renderer, std::move(textures), [](const std::string& lack) { throw Unsupported(lack); }),
        width_(camera.at("width").get<int>()),
        height_(camera.at("height").get<int>()),
        target_(own(
            SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET, width_, height_),
            "cannot make a picture")),
        folder_(camera.at("folder").get<std::string>()) {
    const auto m = camera.at("matrix").get<std::vector<double>>();
    const auto color = camera.at("background").get<std::vector<double>>();
    view_ = {m.at(0), m.at(1), m.at(2), m.at(3), m.at(4), m.at(5)};
    background_ = {color.at(0), color.at(1), color.at(2)};
    camera.at("frames").get_to(frames_);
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

void play_or_fade(rigproof::Instance& rig, const Json& step) {
  rigproof::FadeOptions options;
  for (const auto& [key, value] : step.items()) {
    if (key == "times") {
      options.times = value.get<int>();
    } else if (key == "duration") {
      options.seconds = value.get<double>();
    } else if (key == "layer") {
      options.layer = value.get<int>();
    } else if (key != "play" && key != "fade") {
      throw Unsupported("the step or option " + key);
    }
  }
  const bool plays = step.contains("play");
  if (plays && options.layer != 0) throw Unsupported("the option layer of play");
  plays ? rig.play(step.at("play").get<std::string>(), options.times)
        : rig.fade(step.at("fade").get<std::string>(), options);
}

void answer(const Json& scenario, const Screen& screen) {
  const std::filesystem::path file = scenario.at("asset").get<std::string>();
  std::vector<std::filesystem::path> atlases;
  for (const Json& atlas : scenario.at("atlases")) atlases.emplace_back(atlas.get<std::string>());
  // A check asks for the very results of the format's own player.
  const auto asset = rigproof::Asset::load(file, {.atlases = atlases, .reference_defects = true});
  rigproof::Instance rig(asset, scenario.at("rig").get<std::string>(), {rigproof::Conventions::format});
  if (!scenario.contains("camera")) throw Unsupported("any group but pixels; pass --fields pixels");
  Camera camera(scenario.at("camera"), screen.renderer(), {screen.renderer(), file, atlases});

  send({{"trace", 1},
        {"format", asset.contents().format},
        {"producer", "sdl2-player 1"},
        {"fields", Json::array({"pixels"})}});
  int frames = 0;
  for (const Json& step : scenario.at("steps")) {
    if (!step.contains("advance")) {
      play_or_fade(rig, step);
      continue;
    }
    for (int left = step.value("frames", 1); left > 0; --left, ++frames) {
      rig.advance(step.at("advance").get<double>());
      Json frame = {{"frame", frames}};
      if (camera.wants(frames)) frame["pixels"] = camera.shoot(rig, frames);
      send(frame);
    }
  }
  send({{"end", frames}});
}

}  // namespace
}  // namespace player

int main() try {
  const player::Screen screen;
  for (std::string line; std::getline(std::cin, line); std::cout.flush()) {
    try {
      player::answer(player::Json::parse(line), screen);
    } catch (const rigproof::Unsupported& missing) {
      player::send({{"unsupported", missing.what()}});
    } catch (const std::exception& error) {
      player::send({{"error", error.what()}});
    }
  }
} catch (const std::exception& error) {
  std::cerr << "player-adapter: " << error.what() << '\n';
  return 2;
}
