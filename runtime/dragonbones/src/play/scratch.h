#pragma once

#include "play/drawing.h"
#include "play/run.h"
#include "rigproof/support/per_thread.h"

// Room that a call needs only while it lasts. It belongs to the thread, so a crowd shares it and it stays in
// the cache. Nothing that uses it calls the game.
namespace rigproof::dragonbones::play {

/// How much of one property the runs have claimed in a node's turn, from the top layer down.
struct Claim {
  std::uint64_t turn = 0;
  /// Whether the latest claimant is the first, which overwrites where the others add.
  bool first = true;
  int layer = 0;
  double left = 0;
  double taken = 0;
  /// The latest claimant's.
  double weight = 0;
};

/// Who last used the reference's deform state of one name.
struct NameUse {
  std::uint64_t turn = 0;
  Index attachment = none;
};

/// Grows to the index that is asked for.
template <class Entry>
class Table {
 public:
  Entry& operator[](Index index) {
    if (index >= entries_.size()) entries_.resize(std::size_t{index} + 1);
    return entries_[index];
  }

 private:
  std::vector<Entry> entries_;
};

struct Claims {
  /// Entries of other turns are void.
  std::uint64_t turn = 0;
  // By bone.
  Table<Claim> transforms;
  Table<Claim> surfaces;
  Table<Claim> bone_alphas;
  // By slot.
  Table<Claim> slot_alphas;
  Table<Claim> z_indices;
  /// By attachment.
  Table<Claim> deforms;
  // By namesake.
  Table<Claim> named_deforms;
  Table<NameUse> name_uses;
};

struct Scratch {
  Claims claims;
  /// For a run's first turn, after which most of its cursors are dropped.
  Cursors cursors;
  /// By slot: its place before a sort.
  std::vector<Index> ranks;
  std::vector<double> padded_deform;
  /// For a rig that keeps no draw list of its own.
  Drawing drawing;
};

inline Scratch& scratch() {
  return per_thread<Scratch>();
}

}  // namespace rigproof::dragonbones::play
