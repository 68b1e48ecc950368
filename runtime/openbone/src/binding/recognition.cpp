#include "rigproof/support/loading.h"

namespace rigproof::openbone {
namespace {

bool is_named_as_document(Candidate& file) {
  return file.name().ends_with(".obone") || file.name().ends_with(".obonb");
}

bool holds_document(Candidate& file) {
  if (file.head().starts_with("OBNB")) return true;
  if (!file.name().ends_with(".json") && file.origin() == Candidate::Origin::found) return false;
  // Traces and the scenarios that adapters get also say `"format": "openbone"`, but have no skeleton.
  if (file.text().empty() || !file.mentions("\"openbone\"") || !file.mentions("\"skeleton\"")) return false;
  // The name spares a parse.
  if (is_named_as_document(file)) return true;
  const auto root = file.json();
  // A broken document counts, but not a trace, which is no one JSON value either.
  if (!root) return file.head().find("\"trace\"") == std::string_view::npos;
  const auto format = root->find("skeleton") ? root->find("format") : std::nullopt;
  return format && format->is(json::Type::string) && format->string() == "openbone";
}

}  // namespace

extern const binding::Recognition recognition{"openbone", "OpenBone", holds_document, is_named_as_document,
                                              3};

}  // namespace rigproof::openbone
