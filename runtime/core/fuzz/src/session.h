#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "fuzz/target.h"
#include "tree_mutator.h"

namespace rigproof::fuzz {

/// One target as it is run and mutated, under libFuzzer or without it.
class Session {
 public:
  using ByteMutator = std::function<void(std::string&)>;

  /// Throws Error if there is no such target.
  Session(std::string_view target, ByteMutator mutate_bytes);

  [[nodiscard]] const std::vector<Input>& seeds() const { return seeds_; }
  /// From a dictionary in libFuzzer's format.
  void learn_words(std::string_view dictionary);

  /// Whether the input loaded.
  [[nodiscard]] bool run(std::string_view bytes);
  [[nodiscard]] std::string mutated(std::string_view bytes, Dice& dice);

 private:
  [[nodiscard]] std::size_t hash_of(std::string_view bytes) const;
  void mutate_file(std::string& bytes, const Target& codec, Dice& dice) const;

  Target target_;
  ByteMutator mutate_bytes_;
  std::vector<Input> seeds_;
  TreeMutator trees_;
  /// By hash, the inputs that did not load. They would crowd out the others, so most give way to
  /// `last_sound_`. It never grows, which libFuzzer would take for a leak.
  std::vector<bool> refused_ = std::vector<bool>(1 << 24);
  std::string last_sound_;
};

}  // namespace rigproof::fuzz
