#include "rigproof/support/loading.h"

namespace rigproof::spriter {
namespace {

/// The name of the first element, past any declaration, comment or document type.
std::string_view root_element(std::string_view xml) {
  for (std::size_t at = xml.find('<'); at != std::string_view::npos; at = xml.find('<', at)) {
    const std::string_view rest = xml.substr(at + 1);
    if (!rest.starts_with('?') && !rest.starts_with('!'))
      return rest.substr(0, rest.find_first_of(" \t\r\n/>"));
    at = xml.find(rest.starts_with("!--") ? "-->" : ">", at);
  }
  return {};
}

bool is_named_as_project(Candidate& file) {
  return file.name().ends_with(".scml") || file.name().ends_with(".scon");
}

bool holds_project(Candidate& file) {
  if (file.opens_with('<')) return root_element(file.text()) == "spriter_data";
  // The editor sorts the keys, so a file that was cut short has lost `scon_version`.
  const bool has_entity =
      file.mentions("\"entity\"") && (file.origin() != Candidate::Origin::found ||
                                      file.mentions("\"mainline\"") || file.mentions("\"eventline\""));
  if (file.text().empty() || (!has_entity && !file.mentions("\"scon_version\""))) return false;
  // The name spares a parse.
  if (is_named_as_project(file) || !file.json()) return true;
  return file.json()->find("scon_version") || (has_entity && file.json()->find("entity"));
}

}  // namespace

extern const binding::Recognition recognition{"spriter", "Spriter", holds_project, is_named_as_project, 2};

}  // namespace rigproof::spriter
