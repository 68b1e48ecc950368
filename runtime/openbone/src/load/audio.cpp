#include "load/loader.h"

namespace rigproof::openbone {

void load_audio(Loader& loader, Fields root) {
  model::Document& doc = loader.doc;
  std::vector<Bus>& buses = doc.contents.buses;
  std::vector<AudioFile>& files = doc.contents.audio_files;
  doc.bus_names.add("", "master");
  buses.push_back({"", "master"});
  const auto found = root.find("audio");
  if (!found) return;
  const Fields audio(*found);
  buses[model::master_bus].volume = audio.number("master", 1);
  buses[model::master_bus].muted = audio.flag("muted", false);

  std::string effects_bus;
  for (const Fields bus : audio.list("buses")) {
    const Index index = Loader::declare(doc.bus_names, bus);
    buses.push_back({doc.bus_names.id(index), doc.bus_names.name(index), bus.number("volume", 1),
                     bus.flag("muted", false)});
    if (effects_bus.empty() && buses.back().name == "sfx") effects_bus = buses.back().id;
  }
  for (const Fields file : audio.list("assets")) {
    const Index index = Loader::declare(doc.audio_file_names, file);
    files.push_back(
        {doc.audio_file_names.id(index), std::string(file.text("src")), file.number("duration", 0)});
  }
  for (const Fields sound : audio.list("sounds")) {
    const Index file = loader.resolve(doc.audio_file_names, sound.find("asset"), "audio asset");
    doc.sounds.push_back({.id = doc.sound_names.id(Loader::declare(doc.sound_names, sound)),
                          .file = std::string(sound.name("asset")),
                          .bus = std::string(sound.name("bus")),
                          .volume = sound.number("volume", 1),
                          .rate = sound.number("rate", 1),
                          .loop = sound.flag("loop", false),
                          .fade_in = sound.number("fadeIn", 0),
                          .fade_out = sound.number("fadeOut", 0),
                          .duration = file == none ? 0 : files[file].duration});
  }
  for (const AudioFile& file : files) {
    doc.sounds.push_back({.id = file.id, .file = file.id, .bus = effects_bus, .duration = file.duration});
  }
}

}  // namespace rigproof::openbone
