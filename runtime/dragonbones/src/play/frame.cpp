#include "play/frame_cache.h"
#include "play/stages.h"

namespace rigproof::dragonbones::play {
namespace {

void tick(World& world, double seconds) {
  ++world.tick;
  std::vector<Node*>& schedule = world.schedule;
  // Quirk: a rig that appears during the tick shows its old pose once, and from then on goes last.
  for (std::size_t turn = 0, end = schedule.size(); turn < end; ++turn) {
    if (schedule[turn] != nullptr) advance_node(*schedule[turn], seconds);
  }
  std::erase(schedule, nullptr);
  for (Index turn = 0; turn < schedule.size(); ++turn) schedule[turn]->turn = turn;
  world.forget_output();
}

class Delivery {
 public:
  explicit Delivery(World& world) : world_(world) { world_.delivering = true; }
  Delivery(const Delivery&) = delete;
  Delivery& operator=(const Delivery&) = delete;
  ~Delivery() { world_.delivering = false; }

 private:
  World& world_;
};

}  // namespace

void advance_world(World& world, std::optional<double> seconds) {
  world.events.clear();
  for (Node* node : world.schedule) {
    if (node != nullptr) release_leaving(*node);
  }
  if (!seconds) return;
  tick(world, world.paused ? 0 : *seconds);

  const Delivery delivery(world);
  for (const Event& event : world.events) {
    world.listeners.notify({event, false});
    if (event.type == EventType::sound) world.listeners.notify({event, true});
  }
}

void advance_node(Node& node, double seconds) {
  node.total_speed = node.host && node.inherits_animation ? node.host->total_speed * node.speed : node.speed;
  if (node.world.frame_cache) begin_cached_tick(node);
  advance_runs(node, seconds * node.total_speed);
  if (node.order_stale || node.z_index_stale) sort_slots(node);
  update_alphas(node);
  if (node.cache) {
    pose_from_cache(node);
  } else {
    solve_bones(node);
    update_slots(node);
  }
  if (!node.orders.empty()) carry_out_orders(node);
}

void set_scheduled(Node& node, bool scheduled) {
  if (scheduled == (node.turn != none)) return;
  std::vector<Node*>& schedule = node.world.schedule;
  if (scheduled) {
    node.turn = static_cast<Index>(schedule.size());
    schedule.push_back(&node);
  } else {
    schedule[node.turn] = nullptr;
    node.turn = none;
  }
  for (const Index slot : node.draw_order) {
    if (node.slots[slot].guest) set_scheduled(*node.slots[slot].guest, scheduled);
  }
}

}  // namespace rigproof::dragonbones::play
