#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "load/reader.h"
#include "play/sample.h"
#include "rigproof/support/text.h"
#include "rigproof/support/wording.h"

namespace rigproof::spriter {
namespace {

/// A ref of a mainline key, before it has its place in the order.
struct UnorderedRef {
  Element element;
  Ref ref;
  int z_index = 0;
};

Pose read_pose(const Element& body) {
  return {body.number("x", 0),       -body.number("y", 0),      360 - body.number("angle", 0),
          body.number("scale_x", 1), body.number("scale_y", 1), body.number("a", 1)};
}

/// Indices into `bones` with every parent before its children, and otherwise as in the file.
std::vector<Index> parents_first(const std::vector<UnorderedRef>& bones) {
  enum class Mark : std::uint8_t { unseen, open, placed };
  std::vector<Mark> marks(bones.size());
  std::vector<Index> order;
  for (Index start = 0; start < bones.size(); ++start) {
    const auto placed = static_cast<std::ptrdiff_t>(order.size());
    for (Index at = start; at != none && marks[at] != Mark::placed; at = bones[at].ref.parent) {
      if (marks[at] == Mark::open) bones[at].element.fail("the bone is its own ancestor: a cycle of parents");
      marks[at] = Mark::open;
      order.push_back(at);
    }
    std::reverse(order.begin() + placed, order.end());
    std::for_each(order.begin() + placed, order.end(), [&](Index at) { marks[at] = Mark::placed; });
  }
  return order;
}

/// Indices into `objects` by z-index, and otherwise as in the file.
std::vector<Index> back_to_front(const std::vector<UnorderedRef>& objects) {
  std::vector<Index> order(objects.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](Index a, Index b) { return objects[a].z_index < objects[b].z_index; });
  return order;
}

/// Reads each ref's parent and z-index. `in_use` is false for every timeline, before and after.
void link_refs(std::vector<UnorderedRef>& refs, const Ids& bone_ids, std::vector<bool>& in_use) {
  for (auto& [element, ref, z_index] : refs) {
    if (element.integer("parent", -1) != -1) ref.parent = bone_ids.follow(element, "parent");
    z_index = element.integer("z_index", 0);
    if (in_use[ref.timeline]) element.fail("this key already refers to that timeline");
    in_use[ref.timeline] = true;
  }
  for (const UnorderedRef& one : refs) in_use[one.ref.timeline] = false;
}

class AnimationReader {
 public:
  AnimationReader(const Element& element, EntityReader& owner)
      : element_(element), owner_(owner), shared_(owner.shared) {}

  Animation read() {
    animation_.name = read_name(element_);
    animation_.length = element_.number("length", -1);
    if (animation_.length < 0) element_.fail("an animation needs a `length` of 0 or more");
    if (element_.text("looping") == "ping_pong") {
      unread("ping_pong looping");
      animation_.loops = false;
    } else {
      animation_.loops = element_.boolean("looping", true);
    }
    if (animation_.loops && element_.number("loop_to", 0) != 0) unread("a loop to a later key (`loop_to`)");
    const std::vector<Element> timelines = element_.children("timeline");
    timeline_ids_ = Ids("timeline", timelines);
    for (const Element& timeline : timelines) read_timeline(timeline);

    const std::optional<Element> mainline = element_.child("mainline");
    if (!mainline) element_.fail("the animation has no mainline");
    double earliest = 0;
    for (const Element& key : mainline->children("key")) {
      MainlineKey read_key{read_time(key, earliest), read_curve(key)};
      read_refs(key, read_key);
      animation_.mainline.push_back(std::move(read_key));
    }
    prepare_tweens(animation_);
    read_lines(element_, owner_, animation_);
    return std::move(animation_);
  }

 private:
  void unread(const std::string& what) const { note_unread(shared_.project, what, animation_.name); }

  Kind kind_of(const Element& element) {
    const std::string type = element.text("object_type").value_or("sprite");
    if (type == "sprite") return Kind::sprite;
    if (type == "bone") return Kind::bone;
    if (type == "box") return Kind::box;
    if (type == "point") return Kind::point;
    if (type == "entity") return Kind::entity;
    // In a mainline key, the element is itself a key.
    if (element.child("key") || element.text("z_index")) unread("objects of the type " + excerpt(type, 40));
    return Kind::other;
  }

  Timeline& add_timeline(const Element& element, Kind kind) {
    std::string name = read_name(element);
    std::vector<std::string>& names = owner_.entity.objects;
    const auto [object, is_new] =
        owner_.objects.emplace(std::pair(name, name_counts_[name]++), static_cast<Index>(names.size()));
    if (is_new) names.push_back(std::move(name));
    Timeline& timeline = animation_.timelines.emplace_back(Timeline{object->second, kind});
    if (const ObjectInfo* info = kind == Kind::box ? owner_.info_of(element) : nullptr) {
      timeline.box_size = info->size;
      timeline.box_pivot = info->pivot;
    }
    return timeline;
  }

  void read_timeline(const Element& element) {
    const std::vector<Element> keys = element.children("key");
    // Early exporters give a bone's timeline no type.
    const bool is_bone = !keys.empty() && keys.front().child("bone");
    Timeline& timeline = add_timeline(element, is_bone ? Kind::bone : kind_of(element));
    timeline.keys.reserve(keys.size());
    double earliest = 0;
    for (const Element& source : keys) {
      Key& key = timeline.keys.emplace_back(Key{read_time(source, earliest), read_curve(source)});
      key.spin = static_cast<std::int8_t>(std::clamp(source.integer("spin", 1), -1, 1));
      std::optional<Element> body = source.child("object");
      if (!body && timeline.kind == Kind::bone) body = source.child("bone");
      if (!body) source.fail(timeline.kind == Kind::bone ? "the key has no bone" : "the key has no object");
      read_body(*body, timeline.kind, key);
    }
  }

  void read_body(const Element& body, Kind kind, Key& key) const {
    key.pose = read_pose(body);
    if (kind == Kind::entity) {
      key.entity = shared_.entities.follow(body, "entity");
      key.animation = shared_.animations[key.entity].follow(body, "animation");
      key.progress = body.number("t", 0);
    }
    if (kind != Kind::sprite && kind != Kind::box) return;
    const std::optional<double> pivot_x = body.number("pivot_x");
    const std::optional<double> pivot_y = body.number("pivot_y");
    key.pivot = {pivot_x.value_or(0), 1 - pivot_y.value_or(1)};
    key.own_pivot_x = pivot_x.has_value();
    key.own_pivot_y = pivot_y.has_value();
    if (kind == Kind::sprite) {
      if (body.has_any({"r", "g", "b", "blend_mode"})) note_paint(body);
      key.file = shared_.file(body);
      if (shared_.project.files[key.file].is_sound) body.fail("`file` is a sound, not an image");
    } else if (const Index folder = shared_.folders.find(0); folder != none) {
      key.file = shared_.files[folder].find(0);
    }
  }

  /// The format has both, though today's editor writes neither.
  void note_paint(const Element& body) const {
    if (body.number("r", 1) != 1 || body.number("g", 1) != 1 || body.number("b", 1) != 1)
      unread("an image's tint (`r`, `g`, `b`)");
    const std::string blend = body.text("blend_mode").value_or("alpha");
    if (blend != "alpha" && blend != "normal") unread("the blend mode " + excerpt(blend, 40));
  }

  [[nodiscard]] Ref follow_ref(const Element& element) const {
    const Index timeline = timeline_ids_.follow(element, "timeline");
    const int key = element.integer("key", 0);
    const std::size_t count = animation_.timelines[timeline].keys.size();
    if (key < 0 || static_cast<std::size_t>(key) >= count) {
      element.fail(fmt::format("`key` is {}, but timeline {} has {}", key, element.integer("timeline", 0),
                               counted(count, "key")));
    }
    return {timeline, static_cast<Index>(key)};
  }

  /// Early exporters put what is not tweened into the mainline key itself. It becomes a timeline of one key.
  Ref adopt(const Element& element, Kind kind, double time) {
    Timeline& timeline = add_timeline(element, kind);
    read_body(element, kind, timeline.keys.emplace_back(Key{time}));
    return {static_cast<Index>(animation_.timelines.size() - 1), 0};
  }

  void read_refs(const Element& element, MainlineKey& key) {
    const Element hierarchy = element.child("hierarchy").value_or(element);
    std::vector<UnorderedRef> bones;
    std::vector<UnorderedRef> objects;
    for (const Element& ref : hierarchy.children("bone_ref")) bones.push_back({ref, follow_ref(ref)});
    for (const Element& bone : hierarchy.children("bone")) {
      bones.push_back({bone, adopt(bone, Kind::bone, key.time)});
    }
    for (const Element& ref : element.children("object_ref")) objects.push_back({ref, follow_ref(ref)});
    for (const Element& object : element.children("object")) {
      objects.push_back({object, adopt(object, kind_of(object), key.time)});
    }
    Ids bone_ids("bone_ref of this key");
    for (Index i = 0; i < bones.size(); ++i) bone_ids.add(bones[i].element, i);
    in_use_.resize(animation_.timelines.size());
    link_refs(bones, bone_ids, in_use_);
    link_refs(objects, bone_ids, in_use_);

    std::vector<Index> places(bones.size());
    const auto placed = [&](Ref ref) {
      if (ref.parent != none) ref.parent = places[ref.parent];
      return ref;
    };
    key.bones.reserve(bones.size());
    for (const Index bone : parents_first(bones)) {
      places[bone] = static_cast<Index>(key.bones.size());
      key.bones.push_back(placed(bones[bone].ref));
    }
    std::erase_if(objects, [&](const UnorderedRef& object) {
      // The editor sometimes lists a bone among the objects too.
      const Kind kind = animation_.timelines[object.ref.timeline].kind;
      return kind == Kind::bone || kind == Kind::other;
    });
    const std::vector<Index> order = back_to_front(objects);
    key.objects.reserve(order.size());
    for (const Index object : order) key.objects.push_back(placed(objects[object].ref));
    if (std::is_sorted(order.begin(), order.end())) return;
    key.listed_order.resize(order.size());
    for (Index place = 0; place < order.size(); ++place) key.listed_order[order[place]] = place;
  }

  const Element& element_;
  EntityReader& owner_;
  ProjectReader& shared_;
  Animation animation_;
  Ids timeline_ids_{"timeline"};
  std::vector<bool> in_use_;
  std::map<std::string, int> name_counts_;
};

}  // namespace

Animation read_animation(const Element& element, EntityReader& reader) {
  return AnimationReader(element, reader).read();
}

}  // namespace rigproof::spriter
