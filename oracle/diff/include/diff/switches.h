#pragma once

#include <set>
#include <string>

namespace rigproof::diff {

/// Our runtime has a switch for each known defect of a reference, and for each choice on which runtimes
/// disagree. These are the names of those that are flipped: not as the reference has them.
using Switches = std::set<std::string, std::less<>>;

inline Switches toggled(Switches switches, const Switches& names) {
  for (const std::string& name : names) {
    if (switches.erase(name) == 0) switches.insert(name);
  }
  return switches;
}

}  // namespace rigproof::diff
