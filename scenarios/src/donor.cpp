#include "scenarios/donor.h"

#include <algorithm>

namespace rigproof::scenarios {
namespace {

const json::Member* donor_member(const json::Value& step) {
  if (!step.is(json::Type::object)) return nullptr;
  const auto found = std::ranges::find_if(step.members(), is_donor, &json::Member::value);
  return found == step.members().end() ? nullptr : &*found;
}

}  // namespace

// The steps of a user's own format may hold anything, so only this very shape counts.
bool is_donor(const json::Value& member) {
  const auto is_text = [](const json::Value& value) { return value.is(json::Type::string); };
  const auto fits = [&](const json::Member& one) {
    if (one.key == "atlases")
      return one.value.is(json::Type::array) && std::ranges::all_of(one.value.items(), is_text);
    return (one.key == "asset" || one.key == "rig") && is_text(one.value);
  };
  return member.find("asset") != nullptr && std::ranges::all_of(member.members(), fits);
}

std::optional<Donor> donor_of(const json::Value& step) {
  const json::Member* member = donor_member(step);
  if (member == nullptr) return std::nullopt;
  Donor donor{member->value.find("asset")->string()};
  if (const json::Value* rig = member->value.find("rig")) donor.rig = rig->string();
  if (const json::Value* atlases = member->value.find("atlases")) {
    auto& paths = donor.atlases.emplace();
    for (const json::Value& atlas : atlases->items()) paths.emplace_back(atlas.string());
  }
  return donor;
}

void set_donor(json::Value& step, const Donor& donor) {
  step.set(std::string(donor_member(step)->key), to_json(donor));
}

json::Value to_json(const Donor& donor) {
  json::Value object = json::Object{{"asset", donor.asset.generic_string()}};
  if (donor.atlases) {
    json::Value& atlases = object.set("atlases", json::Array{});
    for (const auto& atlas : *donor.atlases) atlases.push(atlas.generic_string());
  }
  if (donor.rig) object.set("rig", *donor.rig);
  return object;
}

void rewrite_paths(json::Value& step,
                   const std::function<json::Value(const std::filesystem::path&)>& change) {
  const json::Member* member = donor_member(step);
  if (member == nullptr) return;
  json::Value donor = member->value;
  donor.set("asset", change(donor.find("asset")->string()));
  if (const json::Value* atlases = donor.find("atlases")) {
    json::Array changed;
    for (const json::Value& atlas : atlases->items()) changed.push_back(change(atlas.string()));
    donor.set("atlases", std::move(changed));
  }
  step.set(std::string(member->key), std::move(donor));
}

}  // namespace rigproof::scenarios
