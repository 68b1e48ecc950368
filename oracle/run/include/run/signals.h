#pragma once

namespace rigproof::run {

/// From now on SIGINT, SIGTERM, SIGHUP and SIGQUIT first end all ports and remove half-written files, and a
/// closed pipe or a file size limit is an error instead of a signal. Call it before any thread is started.
void handle_signals();

}  // namespace rigproof::run
