#pragma once

#include <cstddef>

// What a file may ask for. docs/limits.md lists these.
namespace rigproof::dragonbones::load {

inline constexpr double max_magnitude = 1e15;
/// Entries in any one list of objects: bones, slots, keys.
inline constexpr std::size_t max_list = 100'000;
inline constexpr int max_frames = 1'000'000;
/// Numbers in all keys, curves and meshes of an asset. A key counts as eight more.
inline constexpr std::size_t max_values = 20'000'000;
inline constexpr int max_surface_segments = 256;
/// Of nested armatures, and of blend nodes.
inline constexpr std::size_t max_depth = 32;
/// From blend nodes to their children, in one armature. Starting a node takes time by the square of its own.
inline constexpr std::size_t max_blend_links = 10'000;
/// Bones, slots and attachments in a rig with all that it can nest. An armature counts as ten, and a
/// hundred vertices as one.
inline constexpr std::size_t max_rig_parts = 200'000;

}  // namespace rigproof::dragonbones::load
