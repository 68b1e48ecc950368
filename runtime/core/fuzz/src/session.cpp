#include "session.h"

#include <sstream>

#include "fuzz/checks.h"
#include "rigproof/support/wording.h"

namespace rigproof::fuzz {
namespace {

Target target_named(std::string_view name) {
  std::vector<std::string> names;
  for (const Target& target : targets()) {
    if (target.name == name) return target;
    names.emplace_back(target.name);
  }
  throw Error(unknown_name("target", name, names));
}

void mutate_calls(std::vector<std::uint32_t>& calls, Dice& dice) {
  if (calls.empty() || dice.one_in(8)) {
    calls.resize(1 + dice.below(48));
    for (std::uint32_t& call : calls) call = dice.bits();
  }
  for (std::size_t edits = 1 + dice.below(6); edits > 0; --edits) {
    const std::size_t at = dice.below(calls.size());
    const std::uint32_t call = dice.one_in(4) ? dice.pick(calls) : dice.bits();
    if (dice.flip()) {
      calls[at] = call;
    } else if (dice.flip() || calls.size() == 1) {
      calls.insert(calls.begin() + at, call);
    } else {
      calls.erase(calls.begin() + at);
    }
  }
}

}  // namespace

Session::Session(std::string_view target, ByteMutator mutate_bytes)
    : target_(target_named(target)), mutate_bytes_(std::move(mutate_bytes)), seeds_(target_.seeds()) {
  for (const Input& seed : seeds_) {
    attempt([&] {
      trees_.learn(target_.decode(seed.document));
      for (const std::string& atlas : seed.atlases) trees_.learn(tree_of_json(atlas));
    });
  }
}

void Session::learn_words(std::string_view dictionary) {
  std::istringstream lines{std::string(dictionary)};
  for (std::string line; std::getline(lines, line);) {
    if (line.size() > 2) trees_.learn_word(line.substr(1, line.size() - 2));
  }
}

std::size_t Session::hash_of(std::string_view bytes) const {
  return std::hash<std::string_view>()(bytes) % refused_.size();
}

bool Session::run(std::string_view bytes) {
  try {
    target_.run(Input::parse(bytes));
    return true;
  } catch (const Error& error) {
    require(!error.file().empty() && !error.cause().empty(), "a refusal names the file and the cause");
    refused_[hash_of(bytes)] = true;
    return false;
  }
}

void Session::mutate_file(std::string& bytes, const Target& codec, Dice& dice) const {
  if (dice.one_in(8)) return mutate_bytes_(bytes);
  try {
    json::Value tree = codec.decode(bytes);
    do {
      trees_.mutate(tree, dice);
    } while (dice.one_in(3));
    bytes = codec.encode(tree);
  } catch (const Error&) {
    mutate_bytes_(bytes);
  }
}

std::string Session::mutated(std::string_view bytes, Dice& dice) {
  if (!refused_[hash_of(bytes)]) last_sound_ = bytes;
  Input input = Input::parse(last_sound_.empty() || dice.one_in(8) ? bytes : last_sound_);
  if (dice.one_in(4)) {
    mutate_calls(input.calls, dice);
  } else if (!input.atlases.empty() && dice.one_in(8)) {
    mutate_file(dice.pick(input.atlases), Target{}, dice);
  } else {
    mutate_file(input.document, target_, dice);
  }
  return input.bytes();
}

}  // namespace rigproof::fuzz
