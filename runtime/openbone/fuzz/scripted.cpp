#include "scripted.h"

#include "common/json_text.h"

namespace rigproof::fuzz {
namespace {

constexpr std::string_view calling_script = R"js(
let state = 1;
const pick = (items) => items[(state = (state * 48271) % 2147483647) % items.length];
const plain = () => pick([0, 1, -0.5, 1e9, 1e300, NaN, null, undefined, true, '', '#f80', '\ud800', pick(names)]);
const keys = ['x', 'rotation', 'scaleY', 'color', 'attachment', 'int', 'float', 'string'];
const any = () => pick([plain(), [plain()], { [pick(keys)]: plain() }, { [pick(keys)]: plain(), self: ob }]);
function act(given) {
  state += Math.floor(Math.abs((given?.x ?? given?.time ?? given ?? 0) * 977) % 1e6);
  for (let i = 0; i < 3; i++) {
    try { ob[pick(Object.keys(ob))](pick([...names, any()]), any()); } catch (error) { if (i === 2) throw error; }
  }
  if (state % 50 === 0) new Array(pick([9, 4e9])).fill('a'.repeat(2000).split('b')).flat();
}
const onStart = act, onUpdate = act, onPointer = act, onEvent = (event) => state % 4 === 0 && act(event);
)js";

json::Value calling_js(const json::Value& value, std::string_view key, json::Array& ids) {
  json::Value copy = value;
  if (value.is_array()) {
    copy = json::Array{};
    for (const json::Value& item : json::items_of(value)) copy.push_back(calling_js(item, key, ids));
    if (key == "actions")
      copy.push_back(json::Object{{"type", "runScript"}, {"script", "js"}, {"fn", "act"}});
  } else if (value.is_object()) {
    for (const auto& [name, member] : json::members_of(value)) copy[name] = calling_js(member, name, ids);
    if (key == "stateMachines" || key == "states") copy["scripts"] = json::Array{"js"};
  } else if (key == "id" || key == "attachment") {
    ids.push_back(value);
  }
  return copy;
}

}  // namespace

json::Value with_script(const json::Value& document) {
  json::Array ids;
  json::Value scripted = calling_js(document, {}, ids);
  const std::string code = "const names = " + json::to_text(ids) + ";" + std::string(calling_script);
  scripted["scripts"] = json::Array{json::Object{{"id", "js"}, {"code", code}}};
  return scripted;
}

}  // namespace rigproof::fuzz
