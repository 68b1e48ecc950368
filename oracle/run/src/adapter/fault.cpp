#include "adapter/fault.h"

#include "rigproof/error.h"
#include "trace/source.h"

namespace rigproof::run {

Fault current_fault() {
  using diff::Trouble;
  try {
    throw;
  } catch (const Fault& fault) {
    return fault;
  } catch (const trace::Refusal& refusal) {
    if (refusal.unsupported())
      return {Trouble::unsupported, std::string("answered unsupported: ") + refusal.what()};
    return {Trouble::refused, std::string("answered with an error: ") + refusal.what()};
  } catch (const Error& error) {
    return {Trouble::protocol, std::string("gave a broken trace: ") + error.what()};
  } catch (const std::exception& error) {
    return {Trouble::crash, std::string("failed: ") + error.what()};
  }
}

std::string reference_failure(const Fault& fault) {
  const bool declined = fault.trouble() == diff::Trouble::unsupported;
  return std::string(declined ? "the reference cannot judge this; it " : "the reference ") + fault.what();
}

}  // namespace rigproof::run
