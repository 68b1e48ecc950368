#include <set>

#include "rigproof/support/files.h"
#include "store/digest.h"
#include "store/reference_cache.h"
#include "testing.h"

using namespace rigproof;
namespace fs = std::filesystem;

namespace {

void store_line(run::CacheStore& store, const std::string& name, const std::string& line) {
  run::CacheStore::NewEntry draft(store, run::sha256(name));
  draft.append(line);
  draft.commit();
}

std::string stored_line(const run::CacheStore& store, const std::string& name) {
  const auto entry = store.open(run::sha256(name));
  std::string_view line = "a miss";
  if (entry) entry->next_line(line);
  return std::string(line);
}

std::string entry_name(const std::string& name) {
  return "references/" + run::sha256(name) + ".entry";
}

void make_older(const fs::path& file, int hours) {
  fs::last_write_time(file, fs::file_time_type::clock::now() - std::chrono::hours(hours));
}

}  // namespace

TEST_CASE("an entry of any size reads back, and only once it is committed") {
  const testing::ScratchFolder folder;
  run::CacheStore store(folder.path(), 1 << 30);
  // With its head of 87 bytes, the second fills a block exactly.
  for (const std::size_t size : {1, 65'536 - 87, 200'000, (1 << 20) - 88, 3'000'000}) {
    store_line(store, "key", std::string(size, 'x'));
    CHECK(stored_line(store, "key") == std::string(size, 'x'));
  }
  {
    run::CacheStore::NewEntry draft(store, run::sha256("dropped"));
    draft.append(std::string(200'000, 'x'));
    CHECK(stored_line(store, "dropped") == "a miss");
  }
  CHECK(std::distance(fs::directory_iterator(folder.path() / "references"), {}) == 1);
}

TEST_CASE("an entry that is changed, cut, grown or misnamed is a miss") {
  const testing::ScratchFolder folder;
  run::CacheStore store(folder.path(), 1 << 30);
  store_line(store, "key", "the answer");
  const std::string sound = read_file(folder.path() / entry_name("key"));
  const auto read_as = [&](const std::string& name, const std::string& bytes) {
    folder.write(entry_name(name), bytes);
    return stored_line(store, name);
  };
  for (std::size_t at = 0; at < sound.size(); ++at) {
    std::string changed = sound;
    changed[at] ^= 1;
    REQUIRE(read_as("key", changed) == "a miss");
    REQUIRE(read_as("key", sound.substr(0, at)) == "a miss");
  }
  CHECK(read_as("key", sound + '\n') == "a miss");
  CHECK(read_as("other key", sound) == "a miss");
  CHECK(read_as("key", sound) == "the answer");

  for (const std::size_t at : {70'000, 1'500'000}) {
    store_line(store, "long", std::string(2'000'000, 'x'));
    CHECK(read_as("long", read_file(folder.path() / entry_name("long")).replace(at, 1, "y")) == "a miss");
  }
}

TEST_CASE("the least recently used entries go first, and other files never") {
  const testing::ScratchFolder folder;
  run::CacheStore roomy(folder.path(), 1 << 30);
  int age = 10;
  for (const char* name : {"oldest, but used", "old", "new"}) {
    store_line(roomy, name, name);
    make_older(folder.path() / entry_name(name), age--);
  }
  const std::string like_an_entry = read_file(folder.path() / entry_name("old"));
  const std::vector<fs::path> foreign{folder.write("notes.txt", "mine"),
                                      folder.write("references/copy.entry", like_an_entry),
                                      folder.write(entry_name("foreign"), "mine")};
  const fs::path draft = folder.write("references/" + run::sha256("killed") + ".abcdef.draft", like_an_entry);
  for (const fs::path& file : foreign) make_older(file, 100);
  make_older(draft, 100);

  run::CacheStore store(folder.path(), 8192);
  const auto held_open = store.open(run::sha256("oldest, but used"));
  store.trim();
  CHECK(stored_line(store, "oldest, but used") == "oldest, but used");
  CHECK(stored_line(store, "old") == "a miss");
  CHECK(stored_line(store, "new") == "new");
  CHECK_FALSE(fs::exists(draft));

  store_line(store, "too large", std::string(9000, 'x'));
  CHECK(stored_line(store, "too large") == "a miss");
  CHECK(stored_line(store, "new") == "new");

  run::CacheStore(folder.path(), 0).trim();
  CHECK(stored_line(store, "new") == "a miss");
  for (const fs::path& file : foreign) CHECK(fs::exists(file));
  std::string_view line;
  CHECK((held_open->next_line(line) && line == "oldest, but used"));
}

TEST_CASE("a key covers all of a request but its id and where its files stand") {
  const testing::ScratchFolder folder;
  run::ReferenceCache cache({folder.path() / "cache"});
  const run::AssetFiles files{folder.write("a/ske", "1"),
                              {folder.write("a/tex", "2"), folder.write("a/tex2", "3")}};
  const json::Value request = json::Object{{"id", "one"},
                                           {"rig", "hero"},
                                           {"steps", json::Array{1}},
                                           {"want", json::Array{"bones"}},
                                           {"encodings", json::Array{"binary-1"}}};
  const auto digest = [&](const std::string& driver, const json::Value& asked, const run::AssetFiles& of) {
    return cache.key_for(driver, asked, of).value_or(run::CacheKey()).digest;
  };
  const auto with = [&](const char* key, json::Value value) {
    json::Value changed = request;
    changed[key] = std::move(value);
    return digest("driver", changed, files);
  };
  const std::string key = digest("driver", request, files);
  CHECK(with("id", "two") == key);
  CHECK(digest("driver", request, {folder.write("b/ske", "1"), files.atlases}) == key);

  const std::set<std::string> keys{
      key,
      digest("other driver", request, files),
      with("rig", "villain"),
      with("steps", json::Array{1 + 0x1p-52}),
      with("want", json::Array{"bones", "slots"}),
      with("encodings", json::Array{"binary-2"}),
      digest("driver", request, {folder.write("b/renamed", "1"), files.atlases}),
      digest("driver", request, {folder.write("c/ske", "4"), files.atlases}),
      digest("driver", request, {files.asset, {files.atlases[0], folder.write("c/tex2", "4")}}),
      digest("driver", request, {files.asset, {files.atlases[1], files.atlases[0]}}),
      digest("driver", request, {files.asset, {}}),
      digest("driver", request, {folder.write("a/ske", "rewritten"), files.atlases})};
  CHECK(keys.size() == 12);
  CHECK_FALSE(cache.key_for("driver", request, {folder.path() / "absent", {}}));
}
