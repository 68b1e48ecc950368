#pragma once

#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "rigproof/rigproof.h"

// What every function of the API does at its edge: checks its arguments, and turns exceptions into statuses.
namespace rigproof::c_api {

class AssetHandle;
class InstanceHandle;

/// RIGPROOF_BAD_ASSET. A plain rigproof::Error is RIGPROOF_BAD_CALL.
class BadAsset : public std::runtime_error {
 public:
  using runtime_error::runtime_error;
};

/// Notes the exception that is being handled as this thread's last error.
rigproof_status note_failure(const char* function) noexcept;

template <class Action>
rigproof_status guarded(const char* function, Action action) noexcept {
  try {
    action();
    return RIGPROOF_OK;
  } catch (...) {
    return note_failure(function);
  }
}

[[noreturn]] void refuse_null(const char* parameter);

template <class T>
T* given(T* pointer, const char* parameter) {
  if (pointer == nullptr) refuse_null(parameter);
  return pointer;
}

/// A failed call leaves its outputs empty.
template <class... T>
void clear_outputs(T*... outputs) noexcept {
  ((outputs != nullptr ? void(*outputs = {}) : void()), ...);
}

using Name = std::optional<std::string_view>;

inline Name optional_name(const char* name) {
  return name != nullptr ? Name(name) : std::nullopt;
}

inline std::optional<double> unless_unset(double number) {
  return number == RIGPROOF_UNSET ? std::nullopt : std::optional(number);
}

/// -1 leaves it to the asset.
std::optional<int> times_of(std::int32_t times);
double finite_number(double number, const char* parameter);
unsigned not_negative(std::int32_t number, const char* parameter);

// A struct of options begins with its size, so that programs and libraries of different ages agree.
// `first_size` is what it measured in version 1.
void write_options(void* options, std::size_t size, const void* defaults, std::size_t known_size,
                   std::size_t first_size);
/// Copies as much as the caller knows of over the defaults. What only the caller knows of must be zero.
void read_options(const void* options, void* defaults, std::size_t known_size, std::size_t first_size);

/// Bindings from untyped languages mix handles up, so each says what it is.
enum class HandleKind : std::uint64_t { asset = 0x7465'7373'6170'6772, instance = 0x7473'6e69'7072'6772 };

inline bool is_handle(const void* handle, HandleKind kind) {
  return handle != nullptr && std::memcmp(handle, &kind, sizeof kind) == 0;
}

}  // namespace rigproof::c_api

struct rigproof_asset {
  rigproof::c_api::HandleKind kind = rigproof::c_api::HandleKind::asset;
  std::shared_ptr<const rigproof::c_api::AssetHandle> asset;
};

struct rigproof_instance {
  rigproof::c_api::HandleKind kind = rigproof::c_api::HandleKind::instance;
  std::shared_ptr<rigproof::c_api::InstanceHandle> instance;
};

namespace rigproof::c_api {

const std::shared_ptr<const AssetHandle>& asset_of(const rigproof_asset* handle);
/// A share of it, because a listener may free the handle in the middle of a call.
std::shared_ptr<InstanceHandle> instance_of(const rigproof_instance* handle);

template <class Action>
rigproof_status with_instance(const char* function, rigproof_instance* handle, Action action) noexcept {
  return guarded(function, [&] { action(*instance_of(handle)); });
}

}  // namespace rigproof::c_api
