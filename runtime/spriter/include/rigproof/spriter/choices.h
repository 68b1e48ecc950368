#pragma once

namespace rigproof::spriter {

/// Points on which Spriter's runtimes disagree. The defaults are ours, and those of SBC Games' player.
struct Choices {
  /// An image whose stated size is 0 takes that of another entry of its name, or else its atlas region's.
  /// Otherwise its corners all lie on its pivot, as by the sizes that SpriterDotNet reads.
  bool fills_zero_size = true;
  /// A mainline key's objects are drawn by their `z_index`. Otherwise in the order in which the key lists
  /// them, as in SpriterPlusPlus and SpriterDotNet.
  bool sorts_by_z_index = true;
};

}  // namespace rigproof::spriter
