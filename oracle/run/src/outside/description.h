#pragma once

#include <memory>
#include <span>
#include <string>

#include "scenarios/catalog.h"
#include "trace/source.h"

// Holds a user's driver to its answer to `describe`, so that the driver's mistake is never blamed on a port.
namespace rigproof::run {

/// Throws an Error that names no file. `known_formats` are names that it must not take.
void check_description(const scenarios::Catalog& catalog, std::span<const std::string> known_formats);

/// The reference's trace of `rig`, which throws Fault where it has another format or lacks a bone of the
/// rig's parents. The catalog outlives it.
std::unique_ptr<trace::FrameSource> held_to_description(std::unique_ptr<trace::FrameSource> reference,
                                                        const scenarios::Catalog& catalog,
                                                        const std::string& rig);

}  // namespace rigproof::run
