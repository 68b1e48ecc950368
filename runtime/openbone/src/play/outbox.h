#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "rigproof/listeners.h"
#include "rigproof/openbone/notices.h"

namespace rigproof::openbone {

/// Holds notices back until the instance is whole again, so that listeners may call into it.
class Outbox {
 public:
  /// `strings` owns whatever the notice views that the document does not.
  void post(Notice notice, std::shared_ptr<const void> strings = {}) {
    if (!listeners.empty()) letters_.push_back({std::move(notice), std::move(strings)});
  }

  [[nodiscard]] bool empty() const { return letters_.empty(); }

  /// What a listener causes meanwhile joins the end of the line. If one throws, the rest wait for the next
  /// time.
  void deliver() {
    if (delivering_) return;
    const Round round(*this);
    while (next_ < letters_.size()) {
      const Letter letter = std::move(letters_[next_++]);
      listeners.notify(letter.notice);
    }
    letters_.clear();
    next_ = 0;
  }

  Listeners<Notice> listeners;

 private:
  struct Letter {
    Notice notice;
    std::shared_ptr<const void> strings;
  };
  struct Round {
    explicit Round(Outbox& outbox) : delivering(outbox.delivering_) { delivering = true; }
    Round(const Round&) = delete;
    Round& operator=(const Round&) = delete;
    ~Round() { delivering = false; }
    bool& delivering;
  };

  std::vector<Letter> letters_;
  std::size_t next_ = 0;
  bool delivering_ = false;
};

}  // namespace rigproof::openbone
