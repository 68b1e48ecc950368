#pragma once

#include <SDL.h>

#include <algorithm>
#include <cstdio>
#include <memory>
#include <set>
#include <stdexcept>
#include <string>

namespace player {

struct Destroy {
  void operator()(SDL_Window* window) const { SDL_DestroyWindow(window); }
  void operator()(SDL_Renderer* renderer) const { SDL_DestroyRenderer(renderer); }
  void operator()(SDL_Texture* texture) const { SDL_DestroyTexture(texture); }
  void operator()(SDL_Surface* surface) const { SDL_FreeSurface(surface); }
};

template <class T>
using Owned = std::unique_ptr<T, Destroy>;

[[noreturn]] inline void sdl_failed(const std::string& what) {
  throw std::runtime_error(what + ": " + SDL_GetError());
}

template <class T>
Owned<T> own(T* made, const char* failure) {
  if (made == nullptr) sdl_failed(failure);
  return Owned<T>(made);
}

/// Names come from files, and must not steer the terminal.
inline std::string printable(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char c) { return c < ' ' || c == 0x7F; }, '?');
  return text;
}

/// Says what the picture lacks, once and not in every frame.
inline void warn(const std::string& text) {
  static std::set<std::string> said;
  if (said.insert(text).second) std::fprintf(stderr, "player: %s\n", printable(text).c_str());
}

}  // namespace player
