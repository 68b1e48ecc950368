// Plays a DragonBones, Spriter or OpenBone file in a window, through the common API.
#include <SDL_image.h>

#include <algorithm>
#include <cstdio>
#include <exception>

#include "painter.h"
#include "scene.h"
#include "show.h"

namespace player {
namespace {

rigproof::Matrix view_of(const Stage& stage, int width, int height) {
  return fitting_view(stage.extent(), stage.instance().asset().contents().y_up, width, height);
}

void paint(Painter& painter, const Stage& stage, SDL_Renderer* renderer) {
  int width = 0;
  int height = 0;
  SDL_GetRendererOutputSize(renderer, &width, &height);
  painter.paint(stage.instance(), view_of(stage, width, height), {96 / 255.0, 104 / 255.0, 112 / 255.0});
  SDL_RenderPresent(renderer);
}

void point_at_pixel(Stage& stage, SDL_Point pixel, int width, int height) {
  const rigproof::Matrix view = view_of(stage, width, height);
  stage.point_at({(pixel.x - view.x) / view.a, (pixel.y - view.y) / view.d});
}

/// Does what the command line says in place of the user.
void lead_in(Stage& stage, const Options& options) {
  if (const auto& pointer = options.pointer)
    point_at_pixel(stage, {pointer->first, pointer->second}, options.width, options.height);
  for (const char key : options.keys) stage.press(key);
  // In frames, as a game would: springs and particles depend on the steps.
  const auto frames = static_cast<int>(options.time / frame_seconds);
  for (int frame = 0; frame < frames; ++frame) stage.advance(frame_seconds);
  stage.advance(std::max(0.0, options.time - frames * frame_seconds));
}

void take_screenshot(const Stage& stage, const Options& options, const std::filesystem::path& file) {
  const auto picture =
      own(SDL_CreateRGBSurfaceWithFormat(0, options.width, options.height, 32, SDL_PIXELFORMAT_RGB888),
          "cannot make a picture");
  const auto renderer = own(SDL_CreateSoftwareRenderer(picture.get()), "cannot make a renderer");
  Painter painter(renderer.get(), {renderer.get(), options.file, options.atlases}, warn);
  paint(painter, stage, renderer.get());
  const int status = file.extension() == ".bmp" ? SDL_SaveBMP(picture.get(), file.c_str())
                                                : IMG_SavePNG(picture.get(), file.c_str());
  if (status != 0) sdl_failed(file.string() + ": cannot be written");
}

struct Controls {
  bool paused = false;
  bool quit = false;

  void handle(const SDL_Event& event, Stage& stage, SDL_Window* window) {
    if (event.type == SDL_QUIT) quit = true;
    if (event.type == SDL_KEYDOWN) press(event.key.keysym.sym, stage);
    if (event.type == SDL_MOUSEBUTTONDOWN) stage.click();
    if (event.type != SDL_MOUSEMOTION) return;
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(window, &width, &height);
    point_at_pixel(stage, {event.motion.x, event.motion.y}, width, height);
  }

  void press(SDL_Keycode key, Stage& stage) {
    stage.press(key);
    if (key == SDLK_SPACE) paused = !paused;
    if (key == SDLK_PERIOD) {
      paused = true;
      stage.advance(frame_seconds);
    }
    if (key == SDLK_ESCAPE || key == SDLK_q) quit = true;
  }
};

void play_in_window(Stage& stage, const Options& options) {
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
  Painter painter(renderer.get(), {renderer.get(), options.file, options.atlases}, warn);

  Controls controls;
  for (Uint64 before = SDL_GetTicks64(); !controls.quit;) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) controls.handle(event, stage, window.get());
    const Uint64 now = SDL_GetTicks64();
    if (!controls.paused) stage.advance(std::min(static_cast<double>(now - before) / 1000, 0.1));
    before = now;
    SDL_SetWindowTitle(window.get(),
                       (printable(stage.title()) + (controls.paused ? " (paused)" : "")).c_str());
    paint(painter, stage, renderer.get());
    SDL_Delay(1);  // Where there is no vertical sync.
  }
}

}  // namespace
}  // namespace player

int main(int argc, char** argv) try {
  const auto options = player::parse_options(argc, argv);
  if (!options) return 0;
  std::unique_ptr<player::Stage> stage;
  if (options->scene) {
    stage = std::make_unique<player::Scene>(options->file);
  } else {
    stage = std::make_unique<player::Show>(*options);
  }
  player::lead_in(*stage, *options);
  const rigproof::Asset asset = stage->instance().asset();
  const rigproof::Contents& contents = asset.contents();
  for (const std::string& warning : contents.warnings) player::warn(warning);
  if (contents.format == "dragonbones" && contents.textures.empty())
    player::warn("there is no atlas, so nothing is drawn; name it after the skeleton");
  if (options->screenshot) {
    player::take_screenshot(*stage, *options, *options->screenshot);
  } else {
    player::play_in_window(*stage, *options);
    SDL_Quit();
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "player: %s\n", player::printable(error.what()).c_str());
  return 2;
}
