#include "adapter/reference_driver.h"

#include <deque>

#include "adapter/fault.h"
#include "trace/reader.h"

namespace rigproof::run {
namespace {

class CachedTrace final : public trace::FrameSource {
 public:
  explicit CachedTrace(std::unique_ptr<trace::LineSource> entry)
      : entry_(std::move(entry)), reader_(*entry_) {}

  const trace::Header& header() override { return reader_.header(); }
  bool next(trace::Frame& frame) override { return reader_.next(frame); }

 private:
  std::unique_ptr<trace::LineSource> entry_;
  trace::TraceReader reader_;
};

/// The trace of a driver that failed before it could be sent the scenario.
class FailedTrace final : public trace::FrameSource {
 public:
  explicit FailedTrace(const Fault& fault) : trouble_(fault.trouble()), predicate_(fault.what()) {}

  const trace::Header& header() override { throw Fault(trouble_, predicate_); }
  bool next(trace::Frame& /*frame*/) override { throw Fault(trouble_, predicate_); }

 private:
  diff::Trouble trouble_;
  std::string predicate_;
};

void require_hope(const HangWatch& watch) {
  if (!watch.has_given_up()) return;
  throw Fault(diff::Trouble::timeout,
              fmt::format("was not asked: it has timed out on {} such requests and answered none",
                          HangWatch::max_driver_timeouts));
}

/// Returns what `read` does, and counts it if it times out.
template <class Read>
auto watched(HangWatch& watch, Read read) {
  try {
    return read();
  } catch (const Fault& fault) {
    if (fault.trouble() == diff::Trouble::timeout) watch.note_timeout();
    throw;
  }
}

class WatchedTrace final : public trace::FrameSource {
 public:
  WatchedTrace(std::unique_ptr<trace::FrameSource> source, HangWatch& watch)
      : source_(std::move(source)), watch_(watch) {}

  const trace::Header& header() override {
    return *watched(watch_, [&] { return &source_->header(); });
  }
  bool next(trace::Frame& frame) override {
    const bool more = watched(watch_, [&] { return source_->next(frame); });
    if (!more) watch_.note_answer();
    return more;
  }

 private:
  std::unique_ptr<trace::FrameSource> source_;
  HangWatch& watch_;
};

}  // namespace

/// One request's dealings with the cache.
class ReferenceDriver::Question {
 public:
  Question(ReferenceDriver& driver, json::Value request, AssetFiles files)
      : driver_(driver), cache_(driver.cache_), request_(std::move(request)), files_(std::move(files)) {
    driver.answered_live_ = true;
    if (cache_ == nullptr) return;
    identity_ = cache_->identity_of(driver.command_, [&] { return driver.process_identity(); });
    if (!identity_.empty()) key_ = cache_->key_for(identity_, request_, files_);
  }

  /// Null where nothing is cached.
  [[nodiscard]] const CacheKey* key() const { return key_ ? &*key_ : nullptr; }

  /// Null on a miss.
  std::unique_ptr<trace::LineSource> cached_answer() {
    auto entry = key_ ? cache_->store.open(key_->digest) : nullptr;
    driver_.answered_live_ = entry == nullptr;
    return entry;
  }

  /// Returns where the live answer's bytes go. It is empty if they cannot be cached.
  ByteSink start_entry() {
    if (identity_.empty() || driver_.process_identity() != identity_ || !key_) return {};
    return [&draft = draft_.emplace(cache_->store, key_->digest)](std::string_view bytes) {
      draft.append(bytes);
    };
  }

  /// Call it once the answer has proved whole.
  void keep_entry() {
    // The driver read the files for itself, and they may have been changed since they were hashed.
    if (draft_ && cache_->key_for(identity_, request_, files_) == key_) draft_->commit();
    draft_.reset();
  }

 private:
  ReferenceDriver& driver_;
  ReferenceCache* cache_;
  json::Value request_;
  AssetFiles files_;
  std::string identity_;
  std::optional<CacheKey> key_;
  std::optional<CacheStore::NewEntry> draft_;
};

class ReferenceDriver::LiveTrace final : public trace::FrameSource {
 public:
  LiveTrace(Adapter& adapter, const json::Value& request, std::unique_ptr<Question> question,
            std::size_t frames)
      : question_(std::move(question)),
        answer_(adapter.play(request, question_->start_entry())),
        due_(frames) {}

  const trace::Header& header() override { return answer_->header(); }
  bool next(trace::Frame& frame) override {
    const bool more = answer_->next(frame);
    if (more) ++seen_;
    if (!more && seen_ == due_) question_->keep_entry();
    return more;
  }

 private:
  std::unique_ptr<Question> question_;
  std::unique_ptr<trace::FrameSource> answer_;
  std::size_t due_;
  std::size_t seen_ = 0;
};

const std::string& ReferenceDriver::process_identity() {
  if (adapter_.is_running()) return process_identity_;
  const auto start = os::Clock::now();
  process_identity_ = adapter_.identify();
  time_to_start_ = os::Clock::now() - start;
  // A user's driver may leave its arguments out of its identity.
  if (user_ != nullptr && !process_identity_.empty()) process_identity_ += '\n' + command_;
  return process_identity_;
}

std::unique_ptr<trace::FrameSource> ReferenceDriver::play(const json::Value& request, const AssetFiles& files,
                                                          std::size_t frames, bool is_counted) {
  try {
    if (user_ == nullptr) return open_trace(request, files, frames, is_counted);
    require_hope(user_->traces);
    return std::make_unique<WatchedTrace>(open_trace(request, files, frames, is_counted), user_->traces);
  } catch (const std::exception&) {
    return std::make_unique<FailedTrace>(current_fault());
  }
}

std::unique_ptr<trace::FrameSource> ReferenceDriver::open_trace(const json::Value& request,
                                                                const AssetFiles& files, std::size_t frames,
                                                                bool is_counted) {
  auto question = std::make_unique<Question>(*this, request, files);
  auto entry = question->cached_answer();
  if (cache_ != nullptr && is_counted) cache_->count_trace(entry ? question->key() : nullptr);
  if (entry) return std::make_unique<CachedTrace>(std::move(entry));
  return std::make_unique<LiveTrace>(adapter_, request, std::move(question), frames);
}

bool ReferenceDriver::store_ahead(const std::function<std::optional<TraceOrder>()>& next_order) try {
  // Enough that the driver has work while this thread waits for a core.
  constexpr std::size_t max_asked = 16;
  if (cache_ == nullptr || user_ != nullptr || process_identity().empty()) return false;
  Adapter::Queue queue(adapter_);
  std::deque<std::pair<TraceOrder, std::unique_ptr<Question>>> asked;
  for (;; asked.pop_front()) {
    for (std::optional<TraceOrder> order; asked.size() < max_asked && (order = next_order());) {
      auto question = std::make_unique<Question>(*this, order->request, order->files);
      if (question->cached_answer()) {
        order->on_stored();
        continue;
      }
      queue.send(order->request);
      asked.emplace_back(std::move(*order), std::move(question));
    }
    if (asked.empty()) return true;
    const auto& [order, question] = asked.front();
    const ByteSink entry = question->start_entry();
    if (!entry || !cache_->store.trouble().empty() || queue.relay_answer(entry) != order.frames) return false;
    cache_->note_stored_ahead(*question->key());
    question->keep_entry();
    order.on_stored();
  }
} catch (const std::exception&) {
  return false;
}

scenarios::Catalog ReferenceDriver::describe(const AssetFiles& files, const Format& format,
                                             ReferenceScope* scope) {
  if (user_ == nullptr) return ask_for_catalog(files, format, scope);
  require_hope(user_->descriptions);
  scenarios::Catalog catalog =
      watched(user_->descriptions, [&] { return ask_for_catalog(files, format, scope); });
  user_->descriptions.note_answer();
  return catalog;
}

scenarios::Catalog ReferenceDriver::ask_for_catalog(const AssetFiles& files, const Format& format,
                                                    ReferenceScope* scope) {
  json::Array atlases;
  for (const auto& atlas : files.atlases) atlases.emplace_back(atlas.generic_string());
  const json::Value request =
      json::Object{{"describe", 1}, {"asset", files.asset.generic_string()}, {"atlases", atlases}};
  Question question(*this, request, files);
  json::Document document;
  std::string_view line;
  const auto read = [&](json::View answer) {
    if (scope != nullptr) *scope = ReferenceScope::read_from(answer);
    return scenarios::read_catalog(answer);
  };
  if (const auto entry = question.cached_answer(); entry && entry->next_line(line))
    return read(document.parse(line, {}));
  scenarios::Catalog catalog;
  adapter_.ask(request, question.start_entry(), [&](json::View answer) {
    catalog = read(answer);
    format.require_fitting(catalog);
  });
  question.keep_entry();
  return catalog;
}

}  // namespace rigproof::run
