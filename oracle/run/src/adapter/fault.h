#pragma once

#include <stdexcept>
#include <string>

#include "diff/verdict.h"

namespace rigproof::run {

/// A runtime crashed, hung or gave up. The message is a predicate: "exited with status 3".
class Fault : public std::runtime_error {
 public:
  Fault(diff::Trouble trouble, const std::string& predicate)
      : std::runtime_error(predicate), trouble_(trouble) {}
  [[nodiscard]] diff::Trouble trouble() const { return trouble_; }

 private:
  diff::Trouble trouble_;
};

/// The exception that is being handled, as a Fault. Call it in a catch block.
Fault current_fault();

/// What a fault of the reference means for a user: the scenario was not judged, and why.
std::string reference_failure(const Fault& fault);

}  // namespace rigproof::run
