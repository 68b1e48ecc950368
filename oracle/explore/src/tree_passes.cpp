#include <fmt/core.h>

#include <cmath>
#include <stdexcept>

#include "case_files.h"
#include "explore/tree.h"
#include "rigproof/support/numbers.h"
#include "shared_passes.h"

namespace rigproof::explore {
namespace {

/// Which tree of a case, then which child at each level.
using TreePath = std::vector<std::size_t>;

/// The documents' trees, then the steps'.
std::vector<json::Value*> trees_of(Case& one) {
  std::vector<json::Value*> trees;
  for (Document* document : documents_of(one)) trees.push_back(&document->tree);
  for (scenarios::Step& step : one.steps) trees.push_back(&step.fields);
  return trees;
}

json::Value::iterator child_of(json::Value& parent, std::size_t place) {
  if (!parent.is_structured() || place >= parent.size()) throw std::out_of_range("an edit's place is gone");
  auto child = parent.begin();
  if (parent.is_array()) return child + place;
  while (place-- > 0) ++child;
  return child;
}

json::Value& value_at(Case& one, std::span<const std::size_t> path) {
  json::Value* value = trees_of(one).at(path.front());
  for (const std::size_t child : path.subspan(1)) value = &*child_of(*value, child);
  return *value;
}

struct TreeNode {
  const TreePath& path;
  const json::Value& value;
  /// Its own key, or that of the array that it is in.
  std::string_view key;
  bool is_item = false;
};

using NodeVisitor = std::function<void(const TreeNode&)>;

void visit_below(const json::Value& value, std::string_view key, TreePath& path, const TreeRules& rules,
                 const NodeVisitor& visit) {
  if (rules.frozen.contains(key) || !value.is_structured()) return;
  std::size_t place = 0;
  for (auto child = value.begin(); child != value.end(); ++child) {
    path.push_back(place++);
    const TreeNode node{path, *child, value.is_array() ? key : std::string_view(child.key()),
                        value.is_array()};
    visit(node);
    visit_below(node.value, node.key, path, rules, visit);
    path.pop_back();
  }
}

void visit_nodes(const Case& one, const TreeRules& rules, bool with_steps, const NodeVisitor& visit) {
  TreePath path{0};
  const auto visit_tree = [&](const json::Value& tree) {
    visit_below(tree, "", path, rules, visit);
    ++path.front();
  };
  for (const Document* document : documents_of(one)) visit_tree(document->tree);
  for (std::size_t i = 0; with_steps && i < one.steps.size(); ++i) visit_tree(one.steps[i].fields);
}

Edit removal_of(const TreePath& path) {
  return [path](Case& edited) {
    json::Value& parent = value_at(edited, std::span(path).first(path.size() - 1));
    parent.erase(child_of(parent, path.back()));
  };
}

Pass removing_at_depth(const TreeRules& rules, std::size_t depth, bool and_deeper) {
  return [&rules, depth, and_deeper](const Case& one) {
    std::vector<Edit> edits;
    visit_nodes(one, rules, false, [&](const TreeNode& node) {
      const bool stays = node.is_item ? node.value.is_number() : rules.kept.contains(node.key);
      const std::size_t level = node.path.size() - 1;
      if (!stays && (level == depth || (and_deeper && level > depth))) edits.push_back(removal_of(node.path));
    });
    return edits;
  };
}

double with_digits(double number, int digits) {
  const std::string text = fmt::format("{:.{}g}", number, digits);
  rigproof::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

Pass rounding_to(const TreeRules& rules, int digits) {
  return [&rules, digits](const Case& one) {
    std::vector<Edit> edits;
    visit_nodes(one, rules, true, [&](const TreeNode& node) {
      if (!node.value.is_number() || rules.frozen.contains(node.key)) return;
      const double number = node.value.get<double>();
      const double shorter = with_digits(number, digits);
      if (shorter == number || (number == std::floor(number) && !rules.measures.contains(node.key))) return;
      edits.emplace_back([path = node.path, shorter](Case& edited) { value_at(edited, path) = shorter; });
    });
    return edits;
  };
}

}  // namespace

std::vector<Pass> tree_passes(const TreeRules& rules) {
  constexpr std::size_t levels = 16;
  std::vector<Pass> passes;
  for (std::size_t depth = 1; depth <= levels; ++depth)
    passes.push_back(removing_at_depth(rules, depth, depth == levels));
  for (const int digits : {1, 2, 3, 5}) passes.push_back(rounding_to(rules, digits));
  return passes;
}

}  // namespace rigproof::explore
