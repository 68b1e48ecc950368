#include "pixels/camera.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace rigproof::pixels {
namespace {

constexpr std::size_t least_frames = 3;
constexpr std::size_t most_frames = 6;
/// Bounds the memory of a scenario in which every frame looks different.
constexpr std::size_t most_runs = 1000;

/// FNV-1a. Numbers are rounded, so that references which differ in their last bits get the same frames.
class Hash {
 public:
  Hash& add(std::string_view text) {
    for (const char letter : text) mix(static_cast<unsigned char>(letter));
    return mix(0);
  }
  Hash& add(double number, double steps) {
    return mix(static_cast<std::uint64_t>(std::llround(std::clamp(number * steps, -1e18, 1e18))));
  }
  Hash& add(const Color& color, double steps) {
    return add(color.r, steps).add(color.g, steps).add(color.b, steps).add(color.a, steps);
  }
  Hash& mix(std::uint64_t word) {
    value_ = (value_ ^ word) * 0x100000001B3U;
    return *this;
  }
  [[nodiscard]] std::uint64_t value() const { return value_; }

 private:
  std::uint64_t value_ = 0xCBF29CE484222325U;
};

bool is_finite(const trace::Slot& slot) {
  const auto finite = [](double number) { return std::isfinite(number); };
  const auto sum = [](const Color& color) { return color.r + color.g + color.b + color.a; };
  return std::ranges::all_of(slot.vertices, finite) && std::ranges::all_of(slot.uvs, finite) &&
         finite(sum(slot.color) + sum(slot.color_offset));
}

/// Whether it is mirrored, and whether an image is skewed.
std::uint64_t bearing_of(const trace::Slot& slot) {
  const std::vector<double>& v = slot.vertices;
  if (v.size() != 8) return 0;
  const Point across{v[2] - v[0], v[3] - v[1]};
  const Point down{v[6] - v[0], v[7] - v[1]};
  const double area = across.x * down.y - across.y * down.x;
  return (area < 0 ? 1U : 0U) |
         (std::abs(across.x * down.x + across.y * down.y) > 0.2 * std::abs(area) ? 2U : 0U);
}

/// A slot with alpha 0 has its colour as a fact too, since a port may show it.
void add_facts(const trace::Slot& slot, bool is_visible, std::vector<std::uint64_t>& facts) {
  const auto named = [&](std::string_view fact) { return Hash().add(fact).add(slot.name); };
  facts.push_back(named("color").add(slot.color, 2).add(slot.color_offset, 4).value());
  if (!is_visible) return;
  Hash image = named("image").add(slot.texture).add(slot.blend);
  for (std::size_t i = 0; i < std::min<std::size_t>(slot.uvs.size(), 6); ++i) image.add(slot.uvs[i], 4096);
  if (slot.details.is_object()) {
    for (const json::Member& detail : json::members_of(slot.details)) image.add(detail.first);
  }
  facts.push_back(image.value());
  facts.push_back(named("bearing").mix(bearing_of(slot)).value());
}

/// Down to four binary digits, so that the camera does not follow the last bits of the bounds.
double rounded_down(double scale) {
  int exponent = 0;
  const double fraction = std::frexp(scale, &exponent);
  return std::ldexp(std::floor(fraction * 16) / 16, exponent);
}

}  // namespace

json::Value to_json(const Camera& camera, const std::string& folder) {
  const auto level = [](int channel) { return channel_of(Camera::background, channel) / 255.0; };
  return json::Object{{"width", camera.size.width},
                      {"height", camera.size.height},
                      {"matrix", trace::to_json(camera.matrix)},
                      {"background", json::Array{level(0), level(1), level(2)}},
                      {"frames", camera.frames},
                      {"folder", folder}};
}

void CameraPlanner::Bounds::add(Point point) {
  low = {std::min(low.x, point.x), std::min(low.y, point.y)};
  high = {std::max(high.x, point.x), std::max(high.y, point.y)};
}

void CameraPlanner::add(const trace::Frame& frame) {
  for (const trace::Slot& slot : frame.slots) textures_.insert(slot.texture);
  // What a GPU makes of a NaN is not defined.
  if (!std::ranges::all_of(frame.slots, is_finite)) return;
  Pose pose{frame.number};
  DrawFacts facts;
  Hash whole;
  std::string_view behind;
  for (const trace::Slot& slot : frame.slots) {
    const bool is_visible = slot.color.a + slot.color_offset.a > 0;
    add_facts(slot, is_visible, facts);
    facts.push_back(Hash().add(std::exchange(behind, slot.name)).add(slot.name).value());
    whole.add(slot.color, 64).add(slot.color_offset, 64);
    for (std::size_t i = 0; i + 1 < slot.vertices.size(); i += 2) {
      const Point vertex{slot.vertices[i], slot.vertices[i + 1]};
      whole.add(vertex.x, 1024).add(vertex.y, 1024);
      pose.all.add(vertex);
      if (is_visible) pose.visible.add(vertex);
    }
  }
  facts.push_back(Hash().add(behind).value());
  std::ranges::sort(facts);
  for (const std::uint64_t fact : facts) whole.mix(fact);
  if (std::exchange(latest_pose_, whole.value()) == whole.value()) return;

  const std::size_t index = poses_.size();
  poses_.push_back(pose);
  if (const auto run = runs_.find(facts); run != runs_.end()) {
    if (run->second.last + 1 == index) run->second.last = index;
  } else if (runs_.size() < most_runs) {
    runs_.emplace(std::move(facts), Run{index, index});
  }
}

std::vector<std::size_t> CameraPlanner::telling_frames() const {
  if (poses_.empty()) return {};
  std::set<std::size_t> chosen{0};
  std::set<std::uint64_t> shown;
  for (const auto& [facts, run] : runs_) {
    if (run.first == 0) shown.insert(facts.begin(), facts.end());
  }
  while (chosen.size() < most_frames) {
    const std::pair<const DrawFacts, Run>* best = nullptr;
    std::ptrdiff_t most_news = 0;
    for (const auto& run : runs_) {
      const auto news = std::ranges::count_if(run.first, [&](auto fact) { return !shown.contains(fact); });
      if (news <= most_news) continue;
      most_news = news;
      best = &run;
    }
    if (best == nullptr) break;
    shown.insert(best->first.begin(), best->first.end());
    // The ends of a run may lie on keys, where rounding decides what is drawn.
    chosen.insert((best->second.first + best->second.last + 1) / 2);
  }
  // At odd fractions, as a loop is often back in its first pose at the half and at the end.
  for (const double share : {0.37, 0.81, 1.0}) {
    if (chosen.size() < least_frames)
      chosen.insert(static_cast<std::size_t>(share * static_cast<double>(poses_.size() - 1)));
  }
  std::vector<std::size_t> frames;
  frames.reserve(chosen.size());
  for (const std::size_t index : chosen) frames.push_back(poses_[index].number);
  return frames;
}

std::vector<std::size_t> CameraPlanner::distinct_frames() const {
  std::vector<std::size_t> frames;
  frames.reserve(poses_.size());
  for (const Pose& pose : poses_) frames.push_back(pose.number);
  return frames;
}

Camera CameraPlanner::camera_for(std::vector<std::size_t> frames, bool y_up, Size size) const {
  Bounds bounds;
  for (const auto kind : {&Pose::visible, &Pose::all}) {
    for (const std::size_t number : frames) {
      const auto after = std::ranges::upper_bound(poses_, number, {}, &Pose::number);
      if (after == poses_.begin() || (*std::prev(after).*kind).is_empty()) continue;
      bounds.add((*std::prev(after).*kind).low);
      bounds.add((*std::prev(after).*kind).high);
    }
    if (!bounds.is_empty()) break;
  }
  if (bounds.is_empty()) bounds.add({});
  constexpr double filled = 0.94;
  const double extent =
      std::max((bounds.high.x - bounds.low.x) / size.width, (bounds.high.y - bounds.low.y) / size.height);
  const double scale = std::isnormal(extent) ? rounded_down(filled / extent) : 1;
  const double y_scale = y_up ? -scale : scale;
  // The fractions keep edges and texels at round coordinates off the pixels' centres.
  const double x = std::round(size.width / 2.0 - scale * (bounds.low.x / 2 + bounds.high.x / 2)) + 0.2109375;
  const double y =
      std::round(size.height / 2.0 - y_scale * (bounds.low.y / 2 + bounds.high.y / 2)) + 0.1640625;
  return {size, {scale, 0, 0, y_scale, x, y}, std::move(frames)};
}

}  // namespace rigproof::pixels
