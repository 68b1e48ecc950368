#pragma once

namespace rigproof::os {

/// From now on a signal that ends rigproof first runs what each OnInterrupt names.
void handle_signals();

}  // namespace rigproof::os
