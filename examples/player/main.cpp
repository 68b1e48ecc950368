// Plays a DragonBones, Spriter or OpenBone file in a window, through the common API.
#include <SDL_image.h>

#include <algorithm>
#include <cstdio>
#include <exception>

#include "painter.h"

namespace player {
namespace {

void take_screenshot(Show& show, const Options& options, const std::filesystem::path& file) {
  const auto picture =
      own(SDL_CreateRGBSurfaceWithFormat(0, options.width, options.height, 32, SDL_PIXELFORMAT_RGB888),
          "cannot make a picture");
  const auto renderer = own(SDL_CreateSoftwareRenderer(picture.get()), "cannot make a renderer");
  Painter(renderer.get(), show, options).paint();
  const int status = file.extension() == ".bmp" ? SDL_SaveBMP(picture.get(), file.c_str())
                                                : IMG_SavePNG(picture.get(), file.c_str());
  if (status != 0) sdl_failed(file.string() + ": cannot be written");
}

struct Controls {
  bool paused = false;
  bool quit = false;

  void press(SDL_Keycode key, Show& show) {
    if (key == SDLK_LEFT || key == SDLK_RIGHT) show.change_animation(key == SDLK_RIGHT ? 1 : -1);
    if (key == SDLK_UP || key == SDLK_DOWN) show.change_rig(key == SDLK_DOWN ? 1 : -1);
    if (key == SDLK_SPACE) paused = !paused;
    if (key == SDLK_PERIOD) {
      paused = true;
      show.advance(Show::frame_seconds);
    }
    if (key == SDLK_ESCAPE || key == SDLK_q) quit = true;
  }
};

void play_in_window(Show& show, const Options& options) {
  if (SDL_Init(SDL_INIT_VIDEO) != 0) sdl_failed("there is no display; try --screenshot");
  // SDL falls back on a window that nobody can see.
  if (std::string_view(SDL_GetCurrentVideoDriver()) == "offscreen" &&
      SDL_getenv("SDL_VIDEODRIVER") == nullptr)
    throw std::runtime_error("there is no display; try --screenshot");
  const auto window = own(SDL_CreateWindow("", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, options.width,
                                           options.height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI),
                          "cannot open a window");
  const auto renderer =
      own(SDL_CreateRenderer(window.get(), -1, SDL_RENDERER_PRESENTVSYNC), "cannot make a renderer");
  Painter painter(renderer.get(), show, options);

  Controls controls;
  for (Uint64 before = SDL_GetTicks64(); !controls.quit;) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      if (event.type == SDL_QUIT) controls.quit = true;
      if (event.type == SDL_KEYDOWN) controls.press(event.key.keysym.sym, show);
    }
    const Uint64 now = SDL_GetTicks64();
    if (!controls.paused) show.advance(std::min(static_cast<double>(now - before) / 1000, 0.1));
    before = now;
    SDL_SetWindowTitle(window.get(),
                       (printable(show.title()) + (controls.paused ? " (paused)" : "")).c_str());
    painter.paint();
    SDL_Delay(1);  // Where there is no vertical sync.
  }
}

}  // namespace
}  // namespace player

int main(int argc, char** argv) try {
  const auto options = player::parse_options(argc, argv);
  if (!options) return 0;
  player::Show show(*options);
  const rigproof::Contents& contents = show.contents();
  for (const std::string& warning : contents.warnings) player::warn(warning);
  if (contents.format == "dragonbones" && contents.textures.empty())
    player::warn("there is no atlas, so nothing is drawn; name it after the skeleton");
  if (options->screenshot) {
    player::take_screenshot(show, *options, *options->screenshot);
  } else {
    player::play_in_window(show, *options);
    SDL_Quit();
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "player: %s\n", player::printable(error.what()).c_str());
  return 2;
}
