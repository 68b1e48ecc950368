#include "model/document.h"

namespace rigproof::openbone {

std::string_view name_of(AttachmentKind kind) {
  return model::attachment_words.at(static_cast<std::size_t>(kind));
}

namespace model {

std::span<const std::string_view> value_words(std::size_t kind) {
  using Word = std::string_view;
  static constexpr std::array<Word, 5> ik{"mix", "softness", "bend", "stretch", "compress"};
  static constexpr std::array<Word, 5> transform{"mix", "mixRotate", "mixTranslate", "mixScale", "mixShear"};
  static constexpr std::array<Word, 5> path{"position", "spacing", "mixRotate", "mixX", "mixY"};
  static constexpr std::array<Word, 7> physics{"mix",  "inertia", "strength", "damping",
                                               "mass", "gravity", "wind"};
  static constexpr std::array<std::span<const Word>, 4> kinds{ik, transform, path, physics};
  return kinds.at(kind);
}

Index Document::find_sound(std::string_view reference) const {
  if (const Index sound = sound_names.find(reference); sound != none) return sound;
  const Index audio_file = audio_file_names.find(reference);
  return audio_file == none ? none : sound_names.size() + audio_file;
}

}  // namespace model
}  // namespace rigproof::openbone
