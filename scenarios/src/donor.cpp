#include "scenarios/donor.h"

#include <algorithm>

namespace rigproof::scenarios {
namespace {

const json::Member* donor_member(const json::Value& step) {
  if (!step.is_object()) return nullptr;
  const auto found = std::ranges::find_if(json::members_of(step), is_donor, &json::Member::second);
  return found == json::members_of(step).end() ? nullptr : &*found;
}

}  // namespace

// The steps of a user's own format may hold anything, so only this very shape counts.
bool is_donor(const json::Value& member) {
  const auto is_text = [](const json::Value& value) { return value.is_string(); };
  const auto fits = [&](const json::Member& one) {
    if (one.first == "atlases")
      return one.second.is_array() && std::ranges::all_of(json::items_of(one.second), is_text);
    return (one.first == "asset" || one.first == "rig") && is_text(one.second);
  };
  return member.contains("asset") && std::ranges::all_of(json::members_of(member), fits);
}

std::optional<Donor> donor_of(const json::Value& step) {
  const json::Member* member = donor_member(step);
  if (member == nullptr) return std::nullopt;
  Donor donor{json::string_of(member->second.at("asset"))};
  if (const json::Value* rig = json::member(member->second, "rig")) donor.rig = json::string_of(*rig);
  if (const json::Value* atlases = json::member(member->second, "atlases")) {
    auto& paths = donor.atlases.emplace();
    for (const json::Value& atlas : json::items_of(*atlases)) paths.emplace_back(json::string_of(atlas));
  }
  return donor;
}

void set_donor(json::Value& step, const Donor& donor) {
  step[std::string(donor_member(step)->first)] = to_json(donor);
}

json::Value to_json(const Donor& donor) {
  json::Value object = json::Object{{"asset", donor.asset.generic_string()}};
  if (donor.atlases) {
    json::Value& atlases = object["atlases"] = json::Array{};
    for (const auto& atlas : *donor.atlases) atlases.push_back(atlas.generic_string());
  }
  if (donor.rig) object["rig"] = *donor.rig;
  return object;
}

void rewrite_paths(json::Value& step,
                   const std::function<json::Value(const std::filesystem::path&)>& change) {
  const json::Member* member = donor_member(step);
  if (member == nullptr) return;
  json::Value donor = member->second;
  donor["asset"] = change(json::string_of(donor.at("asset")));
  if (const json::Value* atlases = json::member(donor, "atlases")) {
    json::Array changed;
    for (const json::Value& atlas : json::items_of(*atlases))
      changed.push_back(change(json::string_of(atlas)));
    donor["atlases"] = std::move(changed);
  }
  step[std::string(member->first)] = std::move(donor);
}

}  // namespace rigproof::scenarios
