#include "store/cache_store.h"

#include <fmt/core.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

// An entry is the mark, its key, its bytes, and a checksum of those three.
namespace rigproof::run {
namespace {

constexpr std::string_view entry_mark = "rigproof cache entry 1\n";
constexpr std::size_t key_length = 64;
constexpr std::size_t block_bytes = 1 << 16;
constexpr std::uint64_t disk_page_bytes = 4096;
/// Left free for the reports, which matter more than the cache.
constexpr std::uint64_t spare_disk_bytes = std::uint64_t{256} << 20;

using ChecksumBytes = std::array<char, sizeof(std::uint64_t)>;

// It guards against accidents, at several times the speed of SHA-256.
std::uint64_t extend_checksum(std::uint64_t checksum, std::string_view block) {
  return XXH64(block.data(), block.size(), checksum);
}

std::uint64_t on_disk(std::uint64_t bytes) {
  return (bytes + disk_page_bytes - 1) / disk_page_bytes * disk_page_bytes;
}

/// It holds the file open, so another run may replace or evict the entry meanwhile.
class EntryBytes final : public trace::LineSource {
 public:
  /// The checksum stands at `end`.
  EntryBytes(os::File file, std::uint64_t end) : file_(std::move(file)), end_(end) {}

  /// Whether it starts with `head`, and has its checksum. If so, it stands after the head.
  bool verify(std::string_view head) {
    // Most entries are read only once, as they fit into memory whole.
    const std::string_view start = peek(std::min<std::uint64_t>(end_, piece_bytes));
    if (!start.starts_with(head)) return false;
    std::uint64_t checksum = 0;
    for (std::size_t at = 0; at < start.size(); at += block_bytes)
      checksum = extend_checksum(checksum, start.substr(at, block_bytes));
    std::array<char, block_bytes> block;
    for (std::uint64_t at = start.size(); at < end_; at += block_bytes) {
      const std::size_t size = std::min<std::uint64_t>(block_bytes, end_ - at);
      if (!file_.read_at(at, block.data(), size)) return false;
      checksum = extend_checksum(checksum, {block.data(), size});
    }
    skip(head.size());
    ChecksumBytes stored{};
    return file_.read_at(end_, stored.data(), stored.size()) &&
           stored == std::bit_cast<ChecksumBytes>(checksum);
  }

 private:
  static constexpr std::size_t piece_bytes = 16 * block_bytes;

  bool read_more(std::string& buffer) override {
    const std::size_t known = buffer.size();
    const std::size_t size = std::min<std::uint64_t>(at_ == 0 ? piece_bytes : block_bytes, end_ - at_);
    buffer.resize(known + size);
    if (size == 0 || !file_.read_at(at_, buffer.data() + known, size)) {
      buffer.resize(known);
      return false;
    }
    at_ += size;
    return true;
  }

  os::File file_;
  std::uint64_t at_ = 0;
  std::uint64_t end_;
};

/// Drafts count too, since a run that was killed leaves them behind.
bool is_named_like_entry(std::string_view name) {
  return name.find_first_not_of("0123456789abcdef") == key_length && name[key_length] == '.' &&
         (name.ends_with(".entry") || name.ends_with(".draft"));
}

bool starts_like_entry(const std::filesystem::path& path) {
  std::array<char, entry_mark.size()> head{};
  const os::File file = os::File::open_to_read(path);
  const auto status = file.status();
  if (!status) return false;
  const std::size_t size = std::min<std::uint64_t>(status->size, head.size());
  return file.read_at(0, head.data(), size) && entry_mark.starts_with(std::string_view(head.data(), size));
}

struct ListedEntry {
  os::FileStatus::Time used;
  std::uint64_t bytes = 0;
  std::filesystem::path path;
};

std::vector<ListedEntry> list_entries(const std::filesystem::path& folder) {
  std::vector<ListedEntry> entries;
  std::error_code failure;
  for (std::filesystem::directory_iterator at(folder, failure), end; !failure && at != end;
       at.increment(failure)) {
    const std::filesystem::path& path = at->path();
    const auto status =
        is_named_like_entry(path.filename().string()) ? os::own_status_of(path) : std::nullopt;
    if (status && status->is_regular) entries.push_back({status->modified, on_disk(status->size), path});
  }
  return entries;
}

}  // namespace

CacheStore::CacheStore(const std::filesystem::path& folder, std::uint64_t max_bytes)
    : folder_(folder / "references"), max_bytes_(max_bytes) {}

std::filesystem::path CacheStore::path_of(const std::string& key) const {
  return folder_ / (key + ".entry");
}

std::unique_ptr<trace::LineSource> CacheStore::open(const std::string& key) const {
  const std::string head = std::string(entry_mark) + key;
  os::File file = os::File::open_to_read(path_of(key));
  const auto status = file.status();
  if (!status || !status->is_regular || status->size < head.size() + sizeof(ChecksumBytes)) return nullptr;
  auto entry = std::make_unique<EntryBytes>(std::move(file), status->size - sizeof(ChecksumBytes));
  if (!entry->verify(head)) return nullptr;
  os::touch(path_of(key));
  return entry;
}

void CacheStore::trim() {
  const std::lock_guard lock(mutex_);
  stored_since_trim_ = 0;
  std::vector<ListedEntry> entries = list_entries(folder_);
  std::sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) { return a.used > b.used; });
  std::uint64_t total = 0;
  for (const ListedEntry& entry : entries) {
    total += entry.bytes;
    if (total > max_bytes_ && starts_like_entry(entry.path)) os::remove_file(entry.path);
  }
}

std::string CacheStore::trouble() const {
  const std::lock_guard lock(mutex_);
  return trouble_;
}

void CacheStore::give_up(const std::string& why) {
  const std::lock_guard lock(mutex_);
  if (trouble_.empty()) trouble_ = fmt::format("{} cannot be written: {}", folder_.string(), why);
}

void CacheStore::note_stored(std::uint64_t bytes) {
  if ((stored_since_trim_ += on_disk(bytes)) > max_bytes_ / 8) trim();
}

CacheStore::NewEntry::NewEntry(CacheStore& store, const std::string& key) : store_(store) {
  if (!store.trouble().empty()) return;
  attempt([&] {
    file_.emplace(store.path_of(key), key + '.', ".draft");
    std::error_code unknown;
    if (std::filesystem::space(store.folder_, unknown).available >= spare_disk_bytes) return;
    store.give_up("the disk is nearly full");
    file_.reset();
  });
  append(entry_mark);
  append(key);
}

void CacheStore::NewEntry::append(std::string_view bytes) {
  size_ += bytes.size();
  if (size_ > store_.max_bytes_) file_.reset();
  while (file_ && !bytes.empty()) {
    const std::string_view part = bytes.substr(0, block_bytes - unwritten_.size());
    bytes.remove_prefix(part.size());
    unwritten_ += part;
    if (unwritten_.size() < block_bytes) return;
    checksum_ = extend_checksum(checksum_, unwritten_);
    attempt([&] { file_->append(unwritten_); });
    unwritten_.clear();
  }
}

void CacheStore::NewEntry::commit() {
  if (!file_) return;
  if (!unwritten_.empty()) checksum_ = extend_checksum(checksum_, unwritten_);
  const auto checksum = std::bit_cast<ChecksumBytes>(checksum_);
  attempt([&] {
    file_->append(unwritten_.append(checksum.data(), checksum.size()));
    file_->close();
    os::without_interruption([&] { file_->place(); });
    file_.reset();
    store_.note_stored(size_);
  });
}

void CacheStore::NewEntry::attempt(const std::function<void()>& step) {
  try {
    step();
  } catch (const WriteError& error) {
    // Another run's eviction may take a draft away, which says nothing of the next.
    // Nor does it that Windows replaces no entry which another run has just stored and is reading.
    const bool may_recur = !file_ || (error.code != std::errc::no_such_file_or_directory &&
                                      error.code != std::errc::permission_denied);
    if (may_recur) store_.give_up(error.code.message());
    file_.reset();
  }
}

}  // namespace rigproof::run
