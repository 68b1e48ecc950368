#pragma once

#include <memory>
#include <string>

#include "rigproof/asset.h"
#include "rigproof/openbone/asset.h"
#include "run/native.h"

namespace rigproof::openbone::harness {

/// A document has one rig, which goes by the document's name.
std::string rig_name(const Asset& asset);

/// The groups that every sample of the suite has.
trace::Fields published_groups();

std::unique_ptr<run::NativeAsset> native_asset(const rigproof::Asset& asset);

}  // namespace rigproof::openbone::harness
