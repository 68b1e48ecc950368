#include <array>
#include <string>

#include "instance.h"
#include "openbone_notices.h"
#include "rigproof/error.h"
#include "rigproof/openbone/instance.h"
#include "rigproof/support/wording.h"

namespace rigproof::c_api {
namespace {

namespace ob = openbone;

static_assert(static_cast<int>(ob::PointerAction::move) == RIGPROOF_POINTER_MOVE);

const rigproof_stroke* describe_stroke(Arena& arena, const std::optional<ob::Stroke>& stroke) {
  if (!stroke) return nullptr;
  const auto [r, g, b, a] = stroke->color;
  return arena.keep(rigproof_stroke{{r, g, b, a}, stroke->width});
}

rigproof_text describe_text(Arena& arena, const ob::Text& text) {
  constexpr std::array alignments{"left", "center", "right"};
  const Matrix& m = text.matrix;
  return {.content = arena.text(text.content),
          .font = arena.text(text.font),
          .align = alignments.at(static_cast<std::size_t>(text.align)),
          .size = text.size,
          .weight = text.weight,
          .width = text.width,
          .height = text.height,
          .color = {text.fill.r, text.fill.g, text.fill.b, text.fill.a},
          .matrix = {m.a, m.b, m.c, m.d, m.x, m.y},
          .outline = describe_stroke(arena, text.outline)};
}

class OpenBoneInstance final : public Instance {
 public:
  OpenBoneInstance(std::shared_ptr<const Asset> owner, const ob::Asset& loaded,
                   const ob::ScriptLimits& limits)
      : Instance(std::move(owner)), played_(loaded, limits), contents_(loaded.contents()) {}

  void play(std::string_view animation, std::optional<int> times) override {
    played_.play(animation, {.loop = loops(times)});
  }
  void fade(std::string_view animation, const rigproof_play_options& options) override {
    played_.play(animation, playback_of(options));
  }
  void queue(std::string_view animation, double delay, const rigproof_play_options& options) override {
    played_.queue(animation, playback_of(options), delay);
  }
  void set_speed(Name animation, double factor) override {
    for_tracks_of(animation, [&](unsigned index) { played_.set_speed(index, factor); });
  }
  void set_weight(Name animation, double weight) override {
    for_tracks_of(animation, [&](unsigned index) { played_.set_weight(index, weight); });
  }
  void seek(Name animation, double seconds) override {
    if (animation) lacks("way to seek one animation; pass NULL for all tracks");
    played_.seek(seconds);
  }
  void stop(Name animation) override {
    if (!animation) return played_.stop_all();
    for_tracks_of(animation, [&](unsigned index) { played_.stop(index); });
  }
  void set_track_speed(unsigned index, double factor) override { played_.set_speed(index, factor); }
  void set_track_weight(unsigned index, double weight) override { played_.set_weight(index, weight); }
  void stop_track(unsigned index) override { played_.stop(index); }

  void set_flip(bool x, bool y) override { place(placing_, {x ? -1.0 : 1.0, y ? -1.0 : 1.0}); }
  void set_placement(const Placing& placing) override {
    if (placing.degrees != 0) lacks("angle in its placement");
    place(placing, flip_);
  }
  void set_skin(Name skin) override { played_.set_skin(skin.value_or("")); }
  void set_text(std::string_view slot, Name text) override { played_.set_text(slot, text); }
  void set_emitting(std::string_view slot, bool on) override { played_.set_emitting(slot, on); }
  void emit_particles(std::string_view slot, unsigned count) override { played_.emit_particles(slot, count); }
  void reset_physics() override { played_.reset_physics(); }

  void start_machine(Name machine) override { played_.start_machine(machine.value_or("")); }
  void set_input(std::string_view name, const Input& value) override { played_.set_input(name, value); }
  void fire(std::string_view trigger) override { played_.fire(trigger); }
  void pointer(rigproof_pointer_action action, Point at) override {
    played_.pointer(static_cast<ob::PointerAction>(action), at);
  }
  void clear_overrides() override { played_.clear_overrides(); }

  std::uint64_t play_sound(std::string_view sound, double volume) override {
    return static_cast<std::uint64_t>(played_.play_sound(sound, volume));
  }
  void stop_sound(std::uint64_t voice, std::optional<double> seconds) override {
    played_.stop_sound(static_cast<ob::Voice>(voice), seconds);
  }
  void fade_sound(std::uint64_t voice, double volume, double seconds) override {
    played_.fade_sound(static_cast<ob::Voice>(voice), volume, seconds);
  }
  void set_muted(Name bus, bool mute) override { played_.set_muted(bus.value_or(""), mute); }
  bool muted(Name bus) override { return played_.muted(bus.value_or("")); }

  List<rigproof_draw_item> draw_list(Arena& arena) override {
    const ob::Drawing drawing = played_.draw();
    const auto masks = list_of(arena, drawing.masks, [&](const ob::Mask& mask) {
      return rigproof_mask{arena.text(mask.slot), mask.vertices.data(), mask.vertices.size() / 2,
                           mask.indices.data(), mask.indices.size()};
    });
    return list_items(arena, drawing.items, [&](rigproof_draw_item& item, std::size_t index) {
      const ob::DrawDetails& details = drawing.details[index];
      item.attachment = arena.text(details.attachment);
      item.kind = arena.text(name_of(details.kind));
      if (const auto& dark = details.dark) item.dark = arena.numbers({dark->r, dark->g, dark->b, dark->a});
      if (!details.colors.empty()) item.vertex_colors = details.colors.data();
      if (details.mask) item.mask = masks[*details.mask];
      item.stroke = describe_stroke(arena, details.stroke);
      if (details.text) item.text = arena.keep(describe_text(arena, *details.text));
    });
  }

  List<rigproof_bone> bones(Arena& arena) override {
    std::size_t index = 0;
    return list_of(arena, played_.bones(), [&](const Matrix& world) {
      return describe_bone(contents_.bones[index++].c_str(), world);
    });
  }

  Matrix bone_matrix(std::string_view bone) override { return played_.bone(bone); }

  List<rigproof_bone> points(Arena& arena) override {
    auto* found = arena.array<const rigproof_bone*>(contents_.slots.size());
    std::size_t count = 0;
    for (const std::string& slot : contents_.slots) {
      if (const auto world = played_.point(slot))
        found[count++] = arena.keep(describe_bone(slot.c_str(), *world));
    }
    return {found, count};
  }

  List<rigproof_box> boxes(Arena& arena) override {
    return list_of(arena, played_.bounds().boxes, [&](const ob::Box& box) {
      return rigproof_box{arena.text(box.slot), arena.text(box.attachment), box.vertices.data(),
                          box.vertices.size() / 2, RIGPROOF_POLYGON};
    });
  }

  List<rigproof_value> states(Arena& arena) override {
    return list_of(arena, played_.states(), [&](const ob::LayerState& layer) {
      return rigproof_value{.owner = "",
                            .name = arena.text(layer.layer),
                            .text = arena.text(layer.state.value_or("")),
                            .type = layer.state ? RIGPROOF_TEXT : RIGPROOF_NO_VALUE};
    });
  }

  const rigproof_value* input(Arena& arena, std::string_view name) override {
    return arena.keep(describe_value(arena, name, played_.input(name)));
  }

  const rigproof_playback* playback(Arena& arena, Name animation) override {
    std::optional<unsigned> lowest;
    for_tracks_of(animation, [&](unsigned index) { lowest = lowest.value_or(index); });
    return lowest ? track(arena, *lowest) : nullptr;
  }

  const rigproof_playback* track(Arena& arena, unsigned index) override {
    const auto state = played_.track(index);
    if (!state) return nullptr;
    return arena.keep(rigproof_playback{arena.text(state->animation), state->time, state->complete});
  }

  const rigproof_hit* hit_point(Arena& arena, Point point) override {
    return hit_on(arena, played_.bounds().at(point));
  }
  const rigproof_hit* hit_segment(Arena& arena, Point from, Point to) override {
    return hit_on(arena, played_.bounds().along(from, to));
  }
  bool hit_slot(std::string_view slot, Point at) override { return played_.hit_test(slot, at); }

 private:
  void advance(double seconds) override { played_.advance(seconds); }

  void subscribe() override {
    played_.listen([this](const ob::Notice& notice) {
      tell([&](Arena& arena, rigproof_event& event) { describe_notice(arena, notice, event); });
    });
  }

  static const rigproof_hit* hit_on(Arena& arena, const ob::Box* box) {
    return box != nullptr ? arena.keep(rigproof_hit{arena.text(box->slot)}) : nullptr;
  }

  [[nodiscard]] bool loops(std::optional<int> times) const {
    if (times.value_or(0) > 1) lacks("count of passes: `times` is 1 for once, or 0 to loop");
    return times != 1;
  }

  [[nodiscard]] ob::Playback playback_of(const rigproof_play_options& options) const {
    refuse_mixing_options(options);
    return {.track = not_negative(options.layer, "layer"),
            .loop = loops(times_of(options.times)),
            .fade = unless_unset(options.duration).value_or(0),
            .speed = unless_unset(options.speed).value_or(1),
            .weight = options.weight};
  }

  template <class Action>
  void for_tracks_of(Name animation, Action action) {
    if (animation) require_animation(rig_info({}), *animation);
    for (unsigned index = 0; index < ob::max_tracks; ++index) {
      const auto state = played_.track(index);
      if (state && (!animation || state->animation == *animation)) action(index);
    }
  }

  void place(const Placing& placing, Point flip) {
    played_.set_placement(
        {placing.position.x, placing.position.y, placing.scale.x * flip.x, placing.scale.y * flip.y});
    placing_ = placing;
    flip_ = flip;
  }

  ob::Instance played_;
  const ob::Contents& contents_;
  Placing placing_;
  Point flip_{1, 1};
};

class OpenBoneAsset final : public Asset {
 public:
  OpenBoneAsset(const ob::Asset& loaded, const ob::ScriptLimits& limits)
      : Asset(RIGPROOF_OPENBONE), loaded_(loaded), limits_(limits) {
    // The document outlives the info, so its strings need no copies.
    const ob::Contents& contents = loaded_.contents();
    info_.y_up = 1;
    info_.rigs = arena_.list(std::array{rig_name()}, info_.rig_count, [&](const std::string& name) {
      rigproof_rig_info rig = describe_rig(name, contents.animations);
      rig.skins = arena_.texts(contents.skins, rig.skin_count);
      rig.machines = arena_.texts(contents.machines, rig.machine_count);
      return rig;
    });
    describe_textures(contents.textures, [](const ob::Texture& one) {
      return rigproof_texture_info{one.id.c_str(),         one.source.c_str(),     one.premultiplied,
                                   one.min_filter.c_str(), one.mag_filter.c_str(), one.wrap_x.c_str(),
                                   one.wrap_y.c_str()};
    });
    info_.warnings = arena_.texts(contents.warnings, info_.warning_count);
    info_.fonts = arena_.list(contents.fonts, info_.font_count, [](const ob::Font& font) {
      return rigproof_font_info{font.family.c_str(), font.source.c_str(), font.weight, font.italic};
    });
    info_.audio_files =
        arena_.list(contents.audio_files, info_.audio_file_count, [](const ob::AudioFile& file) {
          return rigproof_audio_info{file.id.c_str(), file.source.c_str()};
        });
    info_.buses = arena_.list(contents.buses, info_.bus_count, [](const ob::Bus& bus) {
      return rigproof_bus_info{bus.id.c_str(), bus.volume, bus.muted};
    });
  }

  [[nodiscard]] std::shared_ptr<Instance> instantiate(Name rig) const override {
    if (rig && *rig != rig_name()) throw Error(unknown_name("rig", *rig, std::array{rig_name()}));
    return std::make_shared<OpenBoneInstance>(shared_from_this(), loaded_, limits_);
  }

 private:
  [[nodiscard]] std::string rig_name() const {
    return loaded_.contents().name.empty() ? "rig" : loaded_.contents().name;
  }

  ob::Asset loaded_;
  ob::ScriptLimits limits_;
};

}  // namespace

std::shared_ptr<const Asset> load_openbone(const LoadRequest& request) {
  if (!request.atlases.empty())
    throw Failure(RIGPROOF_UNSUPPORTED, "an OpenBone document holds its own atlas, and takes no other");
  const rigproof_load_options& options = request.options;
  return std::make_shared<OpenBoneAsset>(
      ob::Asset::parse(request.main.bytes, request.main.name),
      ob::ScriptLimits{options.script_call_seconds, options.script_load_seconds,
                       options.script_memory_bytes});
}

}  // namespace rigproof::c_api
