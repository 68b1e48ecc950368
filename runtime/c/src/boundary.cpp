#include "boundary.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <new>

#include "rigproof/playing.h"

namespace rigproof::c_api {
namespace {

// Of a fixed size, so that noting an error cannot fail.
thread_local std::array<char, 2048> last_error{};

rigproof_status note(rigproof_status status, const char* function, const char* why) noexcept {
  const int length = std::snprintf(last_error.data(), last_error.size(), "%s: %s", function, why);
  if (length >= static_cast<int>(last_error.size())) {
    std::size_t end = last_error.size() - sizeof "...";
    while (end > 0 && (last_error[end] & 0xC0) == 0x80) --end;  // Not in the middle of a character.
    std::memcpy(&last_error[end], "...", sizeof "...");
  }
  return status;
}

void check_options_size(std::size_t size, std::size_t first_size) {
  constexpr std::size_t believable = 4096;
  if (size < first_size || size > believable)
    throw Error(fmt::format("the options' size cannot be {}; start them with their init function", size));
}

}  // namespace

rigproof_status note_failure(const char* function) noexcept {
  try {
    throw;
  } catch (const BadAsset& error) {
    return note(RIGPROOF_BAD_ASSET, function, error.what());
  } catch (const Unsupported& error) {
    return note(RIGPROOF_UNSUPPORTED, function, error.what());
  } catch (const Error& error) {
    return note(RIGPROOF_BAD_CALL, function, error.what());
  } catch (const std::bad_alloc&) {
    return note(RIGPROOF_OUT_OF_MEMORY, function, "out of memory");
  } catch (const std::exception& error) {
    return note(RIGPROOF_INTERNAL_ERROR, function, error.what());
  } catch (...) {
    return note(RIGPROOF_INTERNAL_ERROR, function, "an exception of an unknown type");
  }
}

void refuse_null(const char* parameter) {
  throw Error(fmt::format("`{}` is NULL", parameter));
}

double finite_number(double number, const char* parameter) {
  if (!std::isfinite(number)) throw Error(fmt::format("`{}` must be finite, not {}", parameter, number));
  return number;
}

unsigned not_negative(std::int32_t number, const char* parameter) {
  if (number < 0) throw Error(fmt::format("`{}` cannot be {}", parameter, number));
  return number;
}

std::optional<int> times_of(std::int32_t times) {
  return times == -1 ? std::nullopt : std::optional<int>(not_negative(times, "times"));
}

void write_options(void* options, std::size_t size, const void* defaults, std::size_t known_size,
                   std::size_t first_size) {
  check_options_size(size, first_size);
  std::memset(given(options, "options"), 0, size);
  std::memcpy(options, defaults, std::min(size, known_size));
  std::memcpy(options, &size, sizeof size);
}

void read_options(const void* options, void* defaults, std::size_t known_size, std::size_t first_size) {
  if (options == nullptr) return;
  std::size_t size = 0;
  std::memcpy(&size, options, sizeof size);
  check_options_size(size, first_size);
  const std::string_view bytes(static_cast<const char*>(options), size);
  if (bytes.find_first_not_of('\0', known_size) != std::string_view::npos)
    throw Unsupported("an option is set that is newer than this library");
  std::memcpy(defaults, options, std::min(size, known_size));
}

const std::shared_ptr<const AssetHandle>& asset_of(const rigproof_asset* handle) {
  if (!is_handle(given(handle, "asset"), HandleKind::asset)) throw Error("`asset` is not an asset's handle");
  return handle->asset;
}

std::shared_ptr<InstanceHandle> instance_of(const rigproof_instance* handle) {
  if (!is_handle(given(handle, "instance"), HandleKind::instance))
    throw Error("`instance` is not an instance's handle");
  return handle->instance;
}

}  // namespace rigproof::c_api

int32_t rigproof_api_version() {
  return RIGPROOF_API_VERSION;
}

const char* rigproof_version() {
  return RIGPROOF_VERSION;
}

const char* rigproof_status_text(rigproof_status status) {
  constexpr std::array texts{"ok", "bad call", "bad asset", "unsupported", "out of memory", "internal error"};
  return status >= 0 && status < static_cast<int>(texts.size()) ? texts[status] : "unknown status";
}

const char* rigproof_last_error() {
  return rigproof::c_api::last_error.data();
}
