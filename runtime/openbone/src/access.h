#pragma once

#include "engine.h"
#include "rigproof/openbone/instance.h"

namespace rigproof::openbone {

/// The way in for the inspection and the binding.
struct Access {
  static const model::Document& document(const Asset& asset) { return *asset.document_; }
  static const Engine& engine(const Instance& instance) { return instance.engine(); }
  static Engine& engine(Instance& instance) { return instance.engine(); }
};

}  // namespace rigproof::openbone
