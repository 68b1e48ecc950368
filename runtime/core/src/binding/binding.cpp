#include "rigproof/support/binding.h"

#include <fmt/core.h>

#include <array>
#include <utility>

#include "rigproof/support/base64.h"
#include "rigproof/support/wording.h"

namespace rigproof {

std::string_view name_of(EventType type) {
  static constexpr std::array<std::string_view, 18> names{"custom",     "start",
                                                          "loop",       "complete",
                                                          "fade_in",    "fade_in_complete",
                                                          "fade_out",   "fade_out_complete",
                                                          "sound",      "stop_sound",
                                                          "fade_sound", "mute",
                                                          "variable",   "tag",
                                                          "input",      "state",
                                                          "script_log", "script_error"};
  return names.at(static_cast<std::size_t>(type));
}

std::optional<std::string> TextureInfo::embedded_file() const {
  constexpr std::string_view marker = ";base64,";
  const std::size_t at = source.find(marker);
  if (!source.starts_with("data:") || at == std::string::npos) return std::nullopt;
  return decode_base64(std::string_view(source).substr(at + marker.size()));
}

namespace binding {

Asset::Asset(Contents held) : contents(std::move(held)) {
  for (std::size_t i = 0; i < contents.textures.size(); ++i)
    texture_indices_.emplace(contents.textures[i].name, static_cast<std::int32_t>(i));
}

std::int32_t Asset::texture_index(std::string_view name) const {
  // Most assets have one atlas, which saves hashing the name.
  if (!contents.textures.empty() && contents.textures.front().name == name) return 0;
  const auto found = texture_indices_.find(name);
  return found != texture_indices_.end() ? found->second : no_texture;
}

const RigInfo& Asset::rig(Name name) const {
  for (const RigInfo& one : contents.rigs) {
    if (!name || one.name == *name) return one;
  }
  std::vector<std::string> known;
  known.reserve(contents.rigs.size());
  for (const RigInfo& one : contents.rigs) known.push_back(one.name);
  throw Error(unknown_name("rig", name.value_or(""), known));
}

void Instance::advance(double seconds) {
  if (in_listener_) throw Error("a listener cannot advance the instance that it listens to");
  const Hold hold(*this);
  waiting_starts_.empty() && due_starts_.empty() ? step(seconds) : step_with_starts(seconds);
}

void Instance::step_with_starts(double seconds) {
  due_starts_.swap(waiting_starts_);
  waiting_starts_.clear();
  try {
    step(seconds);
  } catch (...) {
    // If the step was refused, they are still owed.
    if (!due_starts_.empty()) waiting_starts_.swap(due_starts_);
    throw;
  }
  tell_starts();
}

BatchList Instance::batches() {
  if (!batcher_) batcher_ = std::make_unique<Batcher>();
  return batches_in(*batcher_);
}

BatchList Instance::batches_in(Batcher& batcher) {
  batcher.clear();
  add_batches(batcher);
  return batcher.list();
}

void Instance::add_items(Batcher& batcher, DrawList items) {
  for (std::size_t i = 0; i < items.size(); ++i)
    batcher.add(items[i], {.item = i, .texture = texture_index(items[i])});
}

std::optional<std::size_t> Instance::first_texture(const Asset& of) {
  return &of == asset.get() ? std::optional<std::size_t>(0) : std::nullopt;
}

void Instance::set_placement(const Placement& placement) {
  place(placement, flip_);
}

void Instance::set_flip(bool x, bool y) {
  place(placement_, {x ? -1.0 : 1.0, y ? -1.0 : 1.0});
}

void Instance::place(const Placement& placement, Point flip) {
  place({placement.position, placement.angle, {placement.scale.x * flip.x, placement.scale.y * flip.y}});
  placement_ = placement;
  flip_ = flip;
}

ListenerId Instance::listen(Listeners<Event>::Callback listener) {
  if (!std::exchange(subscribed_, true)) subscribe();
  return listeners_.add(std::move(listener));
}

void Instance::lacks(std::string_view what) const {
  throw Unsupported(fmt::format("{} has no {}", asset->contents.title, what));
}

void Instance::tell(const Event& event) {
  // The call under way may be on the format's own class, or on another handle of this rig.
  const Hold hold(*this);
  tell_starts();
  notify(event);
}

void Instance::start_later(std::string_view animation, unsigned track) {
  cancel_start(track);
  waiting_starts_.push_back({animation, track});
}

void Instance::cancel_start(unsigned track) {
  std::erase_if(waiting_starts_, [&](const Start& start) { return start.track == track; });
}

void Instance::tell_starts() {
  while (!due_starts_.empty() && !in_listener_) {
    const Start start = due_starts_.front();
    due_starts_.erase(due_starts_.begin());
    notify({.type = EventType::start, .animation = start.animation, .track = start.track});
  }
}

void Instance::notify(const Event& event) {
  const bool was_in_listener = std::exchange(in_listener_, true);
  try {
    listeners_.notify(event);
  } catch (...) {
    in_listener_ = was_in_listener;
    throw;
  }
  in_listener_ = was_in_listener;
}

}  // namespace binding
}  // namespace rigproof
