#pragma once

#include <cstdint>
#include <functional>
#include <list>
#include <utility>

namespace rigproof {

enum class ListenerId : std::uint32_t {};

/// Callbacks for one kind of event, called in the order in which they were added. A callback may add or
/// remove listeners, itself included; one that is added during an event first hears the next.
template <class Event>
class Listeners {
 public:
  using Callback = std::function<void(const Event&)>;

  ListenerId add(Callback callback) {
    const auto id = static_cast<ListenerId>(++last_id_);
    const bool removed = !callback;
    entries_.push_back({id, std::move(callback), removed});
    sweep();
    return id;
  }

  void remove(ListenerId id) {
    for (Entry& entry : entries_) entry.removed = entry.removed || entry.id == id;
    sweep();
  }

  [[nodiscard]] bool empty() const { return entries_.empty(); }

  void notify(const Event& event) {
    const Notifying scope(*this);
    auto entry = entries_.begin();
    for (auto left = entries_.size(); left > 0; --left, ++entry) {
      if (!entry->removed) entry->callback(event);
    }
  }

 private:
  struct Entry {
    ListenerId id;
    Callback callback;
    bool removed;
  };

  // Keeps removed callbacks alive while one of them may be running.
  struct Notifying {
    explicit Notifying(Listeners& listeners) : owner(listeners) { ++owner.depth_; }
    Notifying(const Notifying&) = delete;
    Notifying& operator=(const Notifying&) = delete;
    ~Notifying() {
      --owner.depth_;
      owner.sweep();
    }
    Listeners& owner;
  };

  void sweep() {
    if (depth_ == 0) entries_.remove_if([](const Entry& entry) { return entry.removed; });
  }

  std::list<Entry> entries_;
  std::uint32_t last_id_ = 0;
  std::uint32_t depth_ = 0;
};

}  // namespace rigproof
