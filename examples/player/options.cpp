#include "options.h"

#include <cstdio>
#include <sstream>
#include <stdexcept>
#include <string_view>
#include <tuple>

namespace player {
namespace {

constexpr const char* usage = R"(Plays a DragonBones, Spriter or OpenBone file.
Usage: player FILE [ATLAS...] [OPTIONS]
       player --scene FOLDER [OPTIONS]

  --rig NAME          The armature or entity (default: the first)
  --animation NAME    (default: the first)
  --time SECONDS      Start this far in
  --scene FOLDER      Play the scene of fixtures/dragonbones/scene
  --pointer XxY       Start with the pointer at this pixel
  --press LETTERS     Start by pressing these keys
  --size WxH          Of the window or the picture (default: 800x600)
  --screenshot FILE   Write one frame as PNG, or as BMP if FILE ends in .bmp. It needs no display

Keys: left, right: animation. Up, down: rig. Space: pause. Full stop: one frame. Escape: quit.
In the scene: point to aim, and click to fire. W: weapon. O: outfit.
)";

template <class Number>
Number number_in(std::string_view text, Number least, Number most, const char* complaint) {
  Number number{};
  std::istringstream words{std::string(text)};
  if (!(words >> std::noskipws >> number) || !words.eof() || number < least || number > most)
    throw std::runtime_error(complaint);
  return number;
}

std::pair<int, int> pair_in(std::string_view text, int least, const char* complaint) {
  const std::size_t cross = text.find('x');
  if (cross == std::string_view::npos) throw std::runtime_error(complaint);
  return {number_in(text.substr(0, cross), least, 4096, complaint),
          number_in(text.substr(cross + 1), least, 4096, complaint)};
}

void set_option(Options& options, std::string_view name, std::string_view value) {
  if (name == "--rig") {
    options.rig = value;
  } else if (name == "--animation") {
    options.animation = value;
  } else if (name == "--screenshot") {
    options.screenshot = value;
  } else if (name == "--time") {
    options.time = number_in(value, 0.0, 3600.0, "--time takes from 0 to 3600 seconds");
  } else if (name == "--size") {
    std::tie(options.width, options.height) =
        pair_in(value, 16, "--size takes WIDTHxHEIGHT, each from 16 to 4096");
  } else if (name == "--scene") {
    options.scene = true;
    options.file = std::filesystem::path(value) / "ranger_ske.json";
  } else if (name == "--pointer") {
    options.pointer = pair_in(value, 0, "--pointer takes XxY, each from 0 to 4096");
  } else if (name == "--press") {
    options.keys = value;
  } else {
    throw std::runtime_error("there is no option " + std::string(name) + "; see --help");
  }
}

}  // namespace

std::optional<Options> parse_options(int argc, char** argv) {
  Options options;
  for (int i = 1; i < argc; ++i) {
    const std::string_view word = argv[i];
    if (word == "--help" || word == "-h") {
      std::fputs(usage, stdout);
      return std::nullopt;
    }
    if (!word.starts_with("--")) {
      (options.file.empty() ? options.file : options.atlases.emplace_back()) = word;
    } else if (++i < argc) {
      set_option(options, word, argv[i]);
    } else {
      throw std::runtime_error(std::string(word) + " needs a value; see --help");
    }
  }
  if (options.file.empty()) throw std::runtime_error("name a file to play; see --help");
  return options;
}

}  // namespace player
