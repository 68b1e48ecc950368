#pragma once

#include "load/fields.h"
#include "load/images.h"
#include "model/document.h"

namespace rigproof::openbone {

/// What the parts of loading share. The format lets a reference lead nowhere, so that is only a warning.
class Loader {
 public:
  explicit Loader(model::Document& document) : doc(document) {}

  /// Adds the thing's id and name, and returns its index. A repeated id is an error.
  static Index declare(model::Names& names, Fields thing);
  /// The index of the thing with that id, or `none`.
  Index resolve(const model::Names& names, std::optional<json::View> id, std::string_view kind);
  /// Those of the ids that lead somewhere.
  std::vector<Index> resolve_all(const model::Names& names, const std::vector<json::View>& ids,
                                 std::string_view kind);
  Index resolve_sound(std::optional<json::View> reference);
  Index label(Index slot, std::string_view name);
  void warn(json::View where, const std::string& message);
  /// Counts memory that a few bytes of the file can ask for, and fails at `where` past the limit.
  void reserve(json::View where, std::size_t bytes);

  model::Document& doc;
  Images images;
  /// The ids of Document::number_inputs.
  model::Names number_inputs;
  /// What is left for the triangulation of all outlines.
  std::size_t triangulation_work = 30'000'000;

 private:
  std::size_t reserved_ = 0;
};

// The parts, in the order in which they run.
void load_audio(Loader& loader, Fields root);
void load_bones_and_slots(Loader& loader, Fields skeleton);
void load_constraints(Loader& loader, Fields skeleton);
void load_events(Loader& loader, Fields root);
void load_animations(Loader& loader, Fields root);
void load_machines(Loader& loader, Fields root);
void load_skins(Loader& loader, Fields skeleton);
void load_sliders(Loader& loader, Fields skeleton);
/// Refuses a document whose frames could take too long.
void count_work(Loader& loader, Fields root);

model::Attachment read_attachment(Loader& loader, Fields fields, Index slot, std::string_view key);
model::Emitter read_emitter(Fields fields);
BlendMode read_blend(Fields fields);

/// Both read either encoding.
std::string document_text(std::string_view bytes, const std::string& file);
model::Document load_document(std::string_view bytes, const std::string& file);

}  // namespace rigproof::openbone
