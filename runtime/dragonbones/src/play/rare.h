#pragma once

#include <memory>

namespace rigproof::dragonbones::play {

/// State that few rigs have. Until it is edited it reads as `T{}`, and costs one pointer.
template <class T>
class Rare {
 public:
  const T& operator*() const { return own_ ? *own_ : untouched; }
  const T* operator->() const { return &**this; }
  explicit operator bool() const { return own_ != nullptr; }

  T& edit() {
    if (!own_) own_ = std::make_unique<T>();
    return *own_;
  }

 private:
  static const T untouched;
  std::unique_ptr<T> own_;
};

template <class T>
const T Rare<T>::untouched{};

}  // namespace rigproof::dragonbones::play
