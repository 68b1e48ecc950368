// Loads a document of either encoding, and makes any calls on an instance of it.
#include <optional>

#include "encoder.h"
#include "fuzz/checks.h"
#include "fuzz/dice.h"
#include "fuzz/target.h"
#include "load/loader.h"
#include "rigproof/openbone/inspector.h"
#include "scripted.h"

namespace rigproof::fuzz {
namespace {

using namespace openbone;

template <class... Kinds>
struct Cases : Kinds... {
  using Kinds::operator()...;
};
template <class... Kinds>
Cases(Kinds...) -> Cases<Kinds...>;

void touch_all(std::initializer_list<std::string_view> texts) {
  for (const std::string_view text : texts) touch(text);
}

void touch_notice(const Notice& notice) {
  const Cases command{[](const PlaySound& it) {
                        touch_all({it.sound, it.file, it.bus, it.source});
                      },
                      [](const MuteBus& it) { touch(it.bus); }, [](const auto&) {}};
  std::visit(
      Cases{[](const Event& it) {
              touch_all({it.name, it.animation, it.string_value});
            },
            [&](const AudioCommand& it) { std::visit(command, it); },
            [](const TrackChange& it) { touch(it.animation); },
            [](const StateChange& it) {
              touch_all({it.layer, it.from, it.to});
            },
            [](const InputChange& it) { touch(it.name); }, [](const ScriptLog& it) { touch(it.script); },
            [](const ScriptError& it) {
              touch_all({it.script, it.function});
            }},
      notice);
}

Point any_point(Dice& dice) {
  return {dice.coordinate(), dice.one_in(4) ? dice.coordinate() : dice.number(8)};
}

unsigned any_track(Dice& dice) {
  return static_cast<unsigned>(dice.integer(1));
}

Playback any_playback(Dice& dice) {
  return {any_track(dice), dice.flip(), dice.flip() ? 0 : dice.number(), dice.flip() ? 1 : dice.number(3),
          dice.flip() ? 1 : dice.number()};
}

void check_drawing(const Drawing& drawing) {
  check_draw_list(drawing.items);
  require(drawing.details.size() == drawing.items.size(), "each drawn item has details");
  for (std::size_t i = 0; i < drawing.items.size(); ++i) {
    const DrawDetails& details = drawing.details[i];
    touch_all({details.attachment, name_of(details.kind)});
    touch(details.colors);
    require(details.colors.empty() || details.colors.size() == 2 * drawing.items[i].vertices.size(),
            "each vertex of a particle has a colour");
    require(!details.mask || *details.mask < drawing.masks.size(), "an item's mask exists");
    if (details.text) touch_all({details.text->content, details.text->font});
  }
  for (const Mask& mask : drawing.masks) check_triangles(mask.vertices, mask.indices);
}

void query_bounds(const Bounds& bounds, Dice& dice) {
  const Point from = any_point(dice);
  for (const Box* box : {bounds.at(from), bounds.along(from, any_point(dice))}) {
    if (box != nullptr) touch_all({box->slot, box->attachment});
  }
  if (const auto pair = bounds.overlap(bounds)) touch(bounds.boxes[pair->second].vertices);
  require(!bounds.boxes.empty() || !bounds.extent(), "no boxes have no extent");
}

void inspect(const Inspector& inspector, Dice& dice) {
  const auto index = static_cast<std::size_t>(dice.integer(4));
  (void)inspector.features();
  (void)inspector.bone(index, static_cast<Inspector::BonePart>(dice.below(3)));
  (void)inspector.slot(index, static_cast<Inspector::SlotPart>(dice.below(5)));
  (void)inspector.attachments(static_cast<AttachmentKind>(dice.below(10)));
  (void)inspector.event(dice.wrong_name());
  (void)(dice.flip() ? inspector.draw_order() : dice.flip() ? inspector.audio() : inspector.rig());
}

class OpenBoneGame {
 public:
  /// `doc` is the asset once more, for the names that Contents lacks.
  OpenBoneGame(const Asset& asset, const model::Document& doc)
      : asset_(asset), contents_(asset.contents()), doc_(doc) {}

  void call(Dice& dice) {
    static constexpr std::array kinds{&OpenBoneGame::advance,       &OpenBoneGame::advance,
                                      &OpenBoneGame::advance,       &OpenBoneGame::change_tracks,
                                      &OpenBoneGame::drive_machine, &OpenBoneGame::change_rig,
                                      &OpenBoneGame::query,         &OpenBoneGame::change_other};
    attempt(
        [&] { (this->*(!instance_ || dice.one_in(60) ? &OpenBoneGame::start : dice.pick(kinds)))(dice); });
  }

 private:
  void start(Dice& dice) {
    instance_ =
        Instance(asset_, dice.one_in(8) ? ScriptLimits{dice.flip() ? 0 : 0.001, 0.05, dice.below(1 << 19)}
                                        : ScriptLimits{});
    instance_->listen(touch_notice);
    has_machine() ? instance_->start_machine() : instance_->play(dice.name(doc_.animation_names.all()));
  }

  [[nodiscard]] bool has_machine() const { return !doc_.machines.empty(); }

  void advance(Dice& dice) {
    instance_->advance(dice.step());
    if (instance_) check_drawing(instance_->draw());
  }

  void change_tracks(Dice& dice) {
    const std::string animation = dice.name(doc_.animation_names.all());
    const double number = dice.number(2);
    switch (dice.below(10)) {
      case 0:
        return dice.one_in(4) ? instance_->stop_all() : instance_->stop(any_track(dice));
      case 1:
        return instance_->set_speed(any_track(dice), number);
      case 2:
        return instance_->set_weight(any_track(dice), number);
      case 3:
        // Particles are replayed from 0, which for an hour takes long by design.
        if (!doc_.emitter_slots.empty() && number > 2 && number <= max_seconds) return;
        return instance_->seek(number);
      case 4:
      case 5:
        return instance_->queue(animation, any_playback(dice), dice.flip() ? 0 : number);
      default:
        return instance_->play(animation, any_playback(dice));
    }
  }

  void drive_machine(Dice& dice) {
    if (!has_machine() && !dice.one_in(8)) return change_tracks(dice);
    const std::string input =
        has_machine() ? dice.name(dice.pick(doc_.machines).input_names.all()) : dice.wrong_name();
    const std::array<InputValue, 4> values{dice.flip(), dice.number(2), dice.wrong_name(),
                                           std::to_string(dice.number())};
    switch (dice.below(8)) {
      case 0:
      case 1:
        return instance_->start_machine(dice.name(contents_.machines));
      case 2:
      case 3:
        return instance_->set_input(input, dice.pick(values));
      case 4:
        (void)instance_->input(input);
        return instance_->fire(input);
      default:
        for (const Point at = any_point(dice); !dice.one_in(3);)
          instance_->pointer(static_cast<PointerAction>(dice.below(3)), at);
    }
  }

  void change_rig(Dice& dice) {
    static constexpr std::array templates{"{a}", "{{", "{score:2} {name}", "{}"};
    const std::string slot = dice.name(contents_.slots);
    switch (dice.below(7)) {
      case 0:
        return instance_->set_skin(dice.name(contents_.skins));
      case 1:
        return instance_->set_placement(
            {dice.coordinate(), dice.coordinate(), dice.number(2), dice.number(2)});
      case 2:
        return instance_->set_text(slot, dice.maybe<std::string_view>(dice.name(templates)));
      case 3:
        return instance_->set_emitting(slot, dice.flip());
      case 4:
        return instance_->emit_particles(slot, static_cast<unsigned>(dice.integer(9)));
      case 5:
        return instance_->reset_physics();
      default:
        return instance_->clear_overrides();
    }
  }

  void query(Dice& dice) {
    Instance& instance = *instance_;
    query_bounds(instance.bounds(), dice);
    touch(instance.bones());
    for (const LayerState& layer : instance.states()) touch_all({layer.layer, layer.state.value_or("")});
    if (const auto track = instance.track(any_track(dice))) touch(track->animation);
    if (dice.flip()) inspect(Inspector(instance), dice);
    const std::string slot = dice.name(contents_.slots);
    (void)instance.point(slot);
    (void)instance.hit_test(slot, any_point(dice));
    touch(std::span(&instance.bone(dice.name(contents_.bones)), 1));
    touch(instance.slot(static_cast<std::size_t>(dice.integer(2))).attachment.value_or(""));
    touch(Inspector::key_times(asset_, static_cast<std::size_t>(dice.integer(2))));
  }

  void change_other(Dice& dice) {
    const auto voice = static_cast<Voice>(dice.integer(4));
    const std::string bus = dice.name(doc_.bus_names.all());
    const double number = dice.number();
    switch (dice.below(8)) {
      case 0:
        (void)instance_->play_sound(dice.name(doc_.sound_names.all()), number);
        return;
      case 1:
        return instance_->stop_sound(voice, dice.maybe(number));
      case 2:
        return instance_->fade_sound(voice, number, dice.number());
      case 3:
        return instance_->set_muted(bus, !instance_->muted(bus));
      case 4:
        return instance_->remove_listener(static_cast<ListenerId>(dice.integer(3)));
      case 5: {
        Instance holder = std::move(*instance_);
        attempt([&] { change_rig(dice); });
        instance_ = std::move(holder);
        return;
      }
      default:
        instance_->listen([this, dice](const Notice& notice) mutable {
          if (--callbacks_left_ < 0) return;
          if (dice.one_in(16)) throw Error("the listener failed");
          dice.one_in(16) ? instance_.reset() : call(dice);
          touch_notice(notice);
        });
    }
  }

  const Asset& asset_;
  const Contents& contents_;
  const model::Document& doc_;
  std::optional<Instance> instance_;
  long callbacks_left_ = 50;
};

void play_openbone(const Input& input) {
  const Asset asset = Asset::parse(input.document, "document");
  (void)Inspector::values_per_frame(asset);
  const model::Document doc = load_document(input.document, "document");
  OpenBoneGame game(asset, doc);
  make_calls(game, input);
}

json::Value decode_openbone(std::string_view bytes) {
  return tree_of_json(Inspector::json_text(bytes, "document"));
}

std::vector<Input> obone_seeds() {
  std::vector<Input> seeds;
  for (const auto& file : fixtures("openbone", ".obone")) {
    Input seed = seed_of(file);
    seeds.push_back(seed);
    const json::Value tree = tree_of_json(seed.document);
    const json::Value* machines = json::member(tree, "stateMachines");
    if (!Asset::can_run_scripts() || machines == nullptr || json::items_of(*machines).empty()) continue;
    seed.document = json_of_tree(with_script(tree));
    seeds.push_back(seed);
  }
  return seeds;
}

std::vector<Input> obonb_seeds() {
  std::vector<Input> seeds = obone_seeds();
  for (Input& seed : seeds) seed.document = obonb_of_tree(tree_of_json(seed.document));
  for (const auto& file : fixtures("openbone", ".obonb")) seeds.push_back(seed_of(file));
  return seeds;
}

}  // namespace

std::vector<Target> targets() {
  return {{"openbone-json", obone_seeds, play_openbone},
          {"openbone-binary", obonb_seeds, play_openbone, decode_openbone, obonb_of_tree}};
}

}  // namespace rigproof::fuzz
