#include "rigproof/openbone/asset.h"

#include "load/loader.h"
#include "rigproof/support/files.h"

namespace rigproof::openbone {

Asset::Asset(std::shared_ptr<const model::Document> document) : document_(std::move(document)) {}

Asset Asset::load(const std::filesystem::path& path) {
  return parse(read_file(path), path.string());
}

Asset Asset::parse(std::string_view bytes, const std::string& file) {
  return Asset(std::make_shared<const model::Document>(load_document(bytes, file)));
}

bool Asset::can_run_scripts() {
#ifdef RIGPROOF_QUICKJS
  return true;
#else
  return false;
#endif
}

const Contents& Asset::contents() const {
  return document_->contents;
}

}  // namespace rigproof::openbone
