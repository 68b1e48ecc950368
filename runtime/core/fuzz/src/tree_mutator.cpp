#include "tree_mutator.h"

#include <algorithm>

namespace rigproof::fuzz {
namespace {

double changed_number(double number, Dice& dice) {
  switch (dice.below(8)) {
    case 0:
      return 0;
    case 1:
      return number + (dice.flip() ? 1 : -1);
    case 2:
      return -number;
    case 3:
      return number * (dice.flip() ? 2 : 0.5);
    case 4:
    case 5:
      return static_cast<double>(dice.below(8));
    default:
      return dice.edge();
  }
}

/// Drops, repeats or swaps some of the children, of which there is at least one.
template <class Child>
void rearrange(std::vector<Child>& children, Dice& dice) {
  const std::size_t at = dice.below(children.size());
  switch (dice.below(5)) {
    case 0:
      children.erase(children.begin() + at, children.end());
      break;
    case 1:
    case 2:
      children.erase(children.begin() + at);
      break;
    case 3:
      children.insert(children.begin() + at, dice.one_in(16) ? dice.below(12) : 1, Child(children[at]));
      break;
    default:
      std::swap(children[at], dice.pick(children));
  }
}

}  // namespace

struct TreeMutator::Node {
  json::Value* value;
  /// An array's items have the array's.
  std::string_view key;
};

void TreeMutator::learn(const json::Value& tree, const std::string& key) {
  if (tree.is_object()) {
    for (const json::Member& member : json::members_of(tree)) {
      members_[key].push_back(member);
      learn(member.second, member.first);
    }
  } else if (tree.is_array()) {
    for (const json::Value& item : json::items_of(tree)) {
      items_[key].push_back(item);
      learn(item, key);
    }
  }
}

void TreeMutator::list_nodes(json::Value& value, std::string_view key, std::vector<Node>& nodes) {
  nodes.push_back({&value, key});
  if (value.is_object()) {
    for (auto& [name, member] : json::members_of(value)) list_nodes(member, name, nodes);
  } else if (value.is_array()) {
    for (json::Value& item : json::items_of(value)) list_nodes(item, key, nodes);
  }
}

json::Value TreeMutator::any_value(Dice& dice) const {
  const json::Array values{nullptr,       dice.flip(),    dice.edge(),       dice.below(4),
                           json::Array{}, json::Object{}, dice.name(words_), changed_number(1, dice)};
  return dice.pick(values);
}

void TreeMutator::edit_object(const Node& node, Dice& dice) const {
  auto& members = json::members_of(*node.value);
  const auto known = members_.find(node.key);
  if (!members.empty() && dice.one_in(3)) {
    // The keys of an object are constants.
    std::vector<std::pair<std::string, json::Value>> loose(members.begin(), members.end());
    rearrange(loose, dice);
    members = json::Object(loose.begin(), loose.end());
  } else if (known != members_.end() && !dice.one_in(3)) {
    // Rare keys matter most, so one that the object lacks is preferred.
    const json::Member* graft = &dice.pick(known->second);
    for (int tries = dice.flip() ? 50 : 0; tries > 0 && node.value->contains(graft->first); --tries)
      graft = &dice.pick(known->second);
    (*node.value)[graft->first] = graft->second;
  } else {
    const std::string key = dice.name(words_);
    (*node.value)[key] = any_value(dice);
  }
}

void TreeMutator::edit_array(const Node& node, Dice& dice) const {
  auto& items = json::items_of(*node.value);
  const auto known = items_.find(node.key);
  if (!items.empty() && !dice.one_in(3)) {
    rearrange(items, dice);
  } else {
    const std::size_t at = dice.below(items.size() + 1);
    items.insert(items.begin() + at, known != items_.end() ? dice.pick(known->second) : any_value(dice));
  }
}

void TreeMutator::mutate(json::Value& tree, Dice& dice) const {
  std::vector<Node> nodes;
  list_nodes(tree, {}, nodes);
  const Node node = dice.pick(nodes);
  json::Value& value = *node.value;
  if (dice.one_in(24)) {
    value = any_value(dice);
  } else if (value.is_object()) {
    edit_object(node, dice);
  } else if (value.is_array()) {
    edit_array(node, dice);
  } else if (value.is_number()) {
    value = changed_number(value.get<double>(), dice);
  } else if (value.is_boolean()) {
    value = !value.get<bool>();
  } else if (dice.one_in(4)) {
    value = dice.name(words_);
  } else {
    // Copying a name is what makes cycles, repeats and new references.
    const bool same_key = dice.flip();
    std::erase_if(nodes, [&](const Node& other) {
      return !other.value->is_string() || (same_key && other.key != node.key);
    });
    if (!nodes.empty()) value = json::Value(*dice.pick(nodes).value);
  }
}

}  // namespace rigproof::fuzz
