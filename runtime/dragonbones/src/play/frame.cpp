#include <utility>

#include "play/frame_cache.h"
#include "play/stages.h"

namespace rigproof::dragonbones::play {
namespace {

void tick(World& world, double seconds) {
  ++world.tick;
  world.for_each_on_show([&](Node& node) { advance_node(node, seconds); });
  if (std::exchange(world.guest_left, false)) {
    std::erase(world.guests, nullptr);
    for (Index turn = 0; turn < world.guests.size(); ++turn) world.guests[turn]->turn = turn;
  }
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
  if (std::exchange(world.any_leaving, false)) world.for_each_on_show(release_leaving);
  if (!seconds) return;
  tick(world, world.paused ? 0 : *seconds);

  const Delivery delivery(world);
  for (const Happening& happening : world.events) {
    const Event event = happening.event();
    world.listeners.notify({event, false});
    if (event.type == EventType::sound) world.listeners.notify({event, true});
  }
}

void advance_node(Node& node, double seconds) {
  node.total_speed = node.host && node.inherits_animation ? node.host->total_speed * node.speed : node.speed;
  if (node.world.frame_cache) begin_cached_tick(node);
  advance_runs(node, seconds * node.total_speed);
  Prefetcher::fetch_if_active();
  if (node.order_stale || node.z_index_stale) sort_slots(node);
  update_alphas(node);
  if (node.world.frame_cache) {
    pose_from_cache(node);
  } else {
    if (node.slots_stale) hold_changing_slots(node);
    solve_bones(node);
    if (node.slots_stale) update_slots(node);
  }
  Prefetcher::fetch_if_active();
  if (!node.orders.empty()) carry_out_orders(node);
}

void set_scheduled(Node& node, bool scheduled) {
  if (scheduled == (node.turn != none)) return;
  std::vector<Node*>& guests = node.world.guests;
  if (!scheduled) {
    guests[std::exchange(node.turn, none)] = nullptr;
    node.world.guest_left = true;
  } else {
    node.turn = static_cast<Index>(guests.size());
    node.world.any_leaving = true;
    if (&node != node.world.root.get()) guests.push_back(&node);
  }
  for (const Index slot : node.draw_order) {
    if (Node* guest = node.slots[slot].guest()) set_scheduled(*guest, scheduled);
  }
}

}  // namespace rigproof::dragonbones::play
