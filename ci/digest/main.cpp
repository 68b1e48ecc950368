// digest REQUESTS DIGESTS: plays each line that `rigproof scenarios` printed, with the reference's defects
// and without, and writes a line for it with a digest of every byte of both binary traces.
#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "binary_frames.h"
#include "formats.h"
#include "rigproof/error.h"
#include "scenarios/reader.h"

namespace rigproof {
namespace {

/// FNV-1a.
struct Digest {
  void add(std::string_view bytes) {
    for (const char byte : bytes) value = (value ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
  }

  std::uint64_t value = 0xCBF29CE484222325;
};

/// The whole frame, not its changes. A NaN loses its sign, which x86 sets and Arm does not.
std::string bytes_of(const trace::Frame& frame, const trace::Groups& groups) {
  constexpr std::string_view negative_nan("\0\0\0\0\0\0\xF8\xFF", 8);
  std::string bytes;
  trace::BinaryFrameWriter(groups).write(bytes, frame);
  for (std::size_t at = 0; (at = bytes.find(negative_nan, at)) != std::string::npos;) bytes[at + 7] = '\x7F';
  return bytes;
}

void play(run::Player& player, const scenarios::Scenario& scenario, const trace::Fields& fields,
          Digest& digest) {
  const trace::Groups groups(fields);
  trace::Frame frame;
  for (const scenarios::Step& step : scenario.steps) {
    if (step.verb != "advance") player.apply(step);
    for (std::size_t i = 0; i < step.frames(); ++i, ++frame.number) {
      player.advance(step.argument().get<double>(), frame);
      digest.add(bytes_of(frame, groups));
    }
  }
}

void digest_all(std::istream& requests, std::ostream& digests) {
  const run::Formats formats = cli::registered_formats();
  run::AssetFiles loaded;
  std::unique_ptr<run::NativeAsset> asset;
  for (std::string line; std::getline(requests, line);) {
    json::Document document;
    const json::View request = document.parse(line, "a request");
    const run::Format& format = **std::ranges::find(formats, request.at("format").string(),
                                                    [](const run::Format* one) { return one->info().name; });
    const scenarios::Scenario outline = scenarios::read_outline(request, {});
    const run::AssetFiles files{outline.asset,
                                outline.atlases.value_or(std::vector<std::filesystem::path>())};
    if (files != loaded) asset = format.load(loaded = files);

    const scenarios::Scenario scenario = format.read_scenario(request, {}, asset->catalog());
    Digest digest;
    for (const bool with_defects : {true, false}) {
      const auto player = asset->start(scenario.rig.value_or(""), format.info().switches_for(with_defects));
      play(*player, scenario, asset->fields(), digest);
    }
    digests << fmt::format("{:016x} {} {}\n", digest.value, request.at("asset").string(), scenario.name);
  }
}

}  // namespace
}  // namespace rigproof

int main(int count, char** arguments) try {
  if (count != 3) throw rigproof::Error("usage: digest REQUESTS DIGESTS");
  std::ifstream requests(arguments[1], std::ios::binary);
  std::ofstream digests(arguments[2], std::ios::binary);
  if (!requests) throw rigproof::Error(arguments[1], "cannot be read");
  rigproof::digest_all(requests, digests);
  if (!digests.flush()) throw rigproof::Error(arguments[2], "cannot be written");
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "digest: %s\n", error.what());
  return 1;
}
