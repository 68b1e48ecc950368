#include <fmt/core.h>

#include <limits>
#include <map>

#include "common/json_text.h"
#include "json_fields.h"
#include "reports/documents.h"
#include "rigproof/error.h"
#include "rigproof/support/base64.h"
#include "rigproof/support/files.h"
#include "rigproof/support/wording.h"

namespace rigproof::reports {
namespace {

constexpr diff::Status last_of(diff::Status /*tag*/) {
  return diff::Status::error;
}
constexpr diff::Pattern last_of(diff::Pattern /*tag*/) {
  return diff::Pattern::defect;
}
constexpr diff::EventFault last_of(diff::EventFault /*tag*/) {
  return diff::EventFault::details;
}
constexpr diff::Trouble last_of(diff::Trouble /*tag*/) {
  return diff::Trouble::catalog;
}

template <class Enum>
Enum read_enumerator(json::View view) {
  std::vector<std::string> names;
  for (int i = 0; i <= static_cast<int>(last_of(Enum{})); ++i) {
    if (names.emplace_back(name_of(static_cast<Enum>(i))) == view.string()) return static_cast<Enum>(i);
  }
  view.fail(unknown_name("word", view.string(), names));
}

struct FieldReader {
  template <class Member>
  void operator()(std::string_view key, Member& member) {
    read(object.at(key), member);
  }

  template <class Member>
  void unless_empty(std::string_view key, Member& member) {
    if (const auto view = object.find(key)) read(*view, member);
  }

  template <class Member>
  static void read(json::View view, Member& member) {
    if constexpr (std::is_same_v<Member, bool>) {
      member = view.boolean();
    } else if constexpr (std::is_integral_v<Member>) {
      constexpr std::int64_t most = sizeof(Member) < 8 ? 1 << 30 : std::int64_t{1} << 53;
      member = static_cast<Member>(view.integer(std::is_signed_v<Member> ? -most : 0, most));
    } else if constexpr (std::is_same_v<Member, double>) {
      member = view.number() < std::numeric_limits<double>::max() ? view.number()
                                                                  : std::numeric_limits<double>::infinity();
    } else if constexpr (std::is_enum_v<Member>) {
      member = read_enumerator<Member>(view);
    } else if constexpr (std::is_same_v<Member, std::string>) {
      member = view.string();
    } else if constexpr (std::is_same_v<Member, json::Value>) {
      member = json::Value(view);
    } else if constexpr (requires { member.has_value(); }) {
      member.reset();  // Links to causes, which are worked out anew.
    } else if constexpr (requires { member.emplace_back(); }) {
      for (const json::View item : view.items()) read(item, member.emplace_back());
    } else {
      FieldReader reader{view};
      list_fields(member, reader);
    }
  }

  json::View object;
};

void read_replay(json::View replay, diff::ScenarioVerdict& scenario) {
  scenario.replay = json::to_text(json::Value(replay));
  for (const json::View shape : replay.at("shapes").items())
    scenario.replay_textures.emplace(shape.at("texture").string());
}

void read_pictures(json::View pictures, diff::ScenarioVerdict& scenario) {
  for (const json::View picture : pictures.items()) {
    const auto png = [&](std::string_view key) {
      std::optional<std::string> bytes = decode_base64(picture.at(key).string());
      if (!bytes) picture.at(key).fail("expected base64");
      return *std::move(bytes);
    };
    scenario.pictures.push_back({0, png("expected"), png("actual"), png("difference")});
    FieldReader::read(picture.at("frame"), scenario.pictures.back().frame);
  }
}

void read_replays(const std::filesystem::path& file, diff::RunVerdict& run) {
  std::map<std::pair<double, double>, diff::ScenarioVerdict*> places;
  for (diff::AssetVerdict& asset : run.assets) {
    for (diff::ScenarioVerdict& scenario : asset.scenarios) places[{asset.index, scenario.index}] = &scenario;
  }
  const std::string text = read_file(file);
  json::Document document;
  for (std::size_t start = text.find('\n'); start < text.size() - 1; start = text.find('\n', start + 1)) {
    const std::string_view line =
        std::string_view(text).substr(start + 1, text.find('\n', start + 1) - start - 1);
    std::vector<json::View> entry;
    for (const json::View item : document.parse(line, file.string()).items()) entry.push_back(item);
    if (entry.size() < 3) throw Error(file.string(), "has a line that is no replay");
    const auto place = places.find({entry[0].number(), entry[1].number()});
    if (place == places.end()) continue;
    if (!entry[2].is(json::Type::null)) read_replay(entry[2], *place->second);
    if (entry.size() > 3) read_pictures(entry[3], *place->second);
  }
}

}  // namespace

diff::RunVerdict read_report(const std::filesystem::path& path) {
  std::error_code ignored;
  const std::filesystem::path file =
      std::filesystem::is_directory(path, ignored) ? path / json_document.file_name : path;
  json::Document document;
  const json::View root = document.load(file);
  if (const double version = root.at("report").number(); version != 1) {
    root.fail(fmt::format("this rigproof reads version 1 of reports, not {}", version));
  }
  diff::RunVerdict run;
  FieldReader::read(root, run);
  if (run.shard.index < 1 || run.shard.index > run.shard.count)
    root.at("shard").fail("the index is out of range");
  for (const json::View asset : root.at("assets").items()) {
    FieldReader::read(asset, run.assets.emplace_back());
    FieldReader::read(asset.at("scenarios"), run.assets.back().scenarios);
  }
  const std::filesystem::path replays = file.parent_path() / replay_document.file_name;
  if (run.shard.count > 1 && std::filesystem::exists(replays, ignored)) read_replays(replays, run);
  return run;
}

}  // namespace rigproof::reports
