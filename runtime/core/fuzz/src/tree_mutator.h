#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/json_value.h"
#include "fuzz/dice.h"

namespace rigproof::fuzz {

/// Makes small edits to a document's tree, most of which leave a document that loads.
class TreeMutator {
 public:
  /// Keeps the tree's members, to be grafted into other trees under the same key.
  void learn(const json::Value& tree, const std::string& key = {});
  /// A key or a value that the reader knows.
  void learn_word(std::string word) { words_.push_back(std::move(word)); }

  void mutate(json::Value& tree, Dice& dice) const;

 private:
  struct Node;
  static void list_nodes(json::Value& value, std::string_view key, std::vector<Node>& nodes);
  void edit_object(const Node& node, Dice& dice) const;
  void edit_array(const Node& node, Dice& dice) const;
  [[nodiscard]] json::Value any_value(Dice& dice) const;

  /// By the key under which their object stood.
  std::map<std::string, json::Object, std::less<>> members_;
  std::map<std::string, json::Array, std::less<>> items_;
  std::vector<std::string> words_;
};

}  // namespace rigproof::fuzz
