#include "core/memory/tracker/tracker.hpp"

#include <algorithm>
#include <thread>
#include <utility>

#include "core/debug/assert.hpp"
#include "core/memory/tag.hpp"

namespace redoubt::memory {
namespace {

/// While this is set, the thread's allocations are the tracker's own.
thread_local constinit bool is_inside = false;

/// Threads are numbered as they first come to a tracker.
int this_thread_number() {
    static constinit std::atomic<int> threads = 0;
    thread_local constinit int number = -1;
    if (number < 0) number = threads++;
    return number;
}

void add_live(Account& account, std::int64_t bytes) {
    account.live_bytes += bytes;
    account.peak_bytes = std::max(account.peak_bytes, account.live_bytes);
}

void count_allocation(Account& account, std::int64_t bytes) {
    ++account.allocations;
    account.allocated_bytes += bytes;
}

}  // namespace

/// One thread's sole use of the tracker. It is held so briefly that spinning beats a mutex.
class Tracker::Lock {
public:
    explicit Lock(Tracker& tracker) : is_locked_(tracker.is_locked_) {
        while (is_locked_.exchange(true, std::memory_order_acquire)) std::this_thread::yield();
        is_inside = true;
    }
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock() {
        is_inside = false;
        is_locked_.store(false, std::memory_order_release);
    }

private:
    std::atomic<bool>& is_locked_;
};

Tracker::Tracker() {
    this_thread_number();
    const Observer* const earlier = the_observer.exchange(this);
    REDOUBT_ASSERT(earlier == nullptr);
}

Tracker::~Tracker() {
    Observer* self = this;
    the_observer.compare_exchange_strong(self, nullptr);
}

void Tracker::on_allocate(const void* block, std::size_t size, const void* caller) {
    if (is_inside) return;
    const Lock lock(*this);
    const std::uint32_t site = site_of(caller);
    const std::int32_t tick = tick_.load(std::memory_order_relaxed);
    const auto bytes = static_cast<std::int64_t>(size);
    Ledger& ledger = ledgers_[site];
    blocks_.put({.address = block,
                 .size = bytes,
                 .site = site,
                 .tick = ledger.is_counted ? tick : Block::kUncounted});
    if (!ledger.is_counted) return;

    charge(ledger, bytes);
    SiteFindings& found = ledger.found;
    count_allocation(found.account, bytes);
    count_allocation(found_.tags[found.tag].account, bytes);
    count_allocation(found_.whole, bytes);
    if (bytes > found.largest_bytes) {
        found.largest_bytes = bytes;
        found.largest_tick = tick;
    }
    if (found_.whole.live_bytes > fullest_.bytes) fullest_ = now();
}

bool Tracker::on_free(const void* block, const void* caller) {
    if (is_inside) return true;
    const Lock lock(*this);
    Block* const known = blocks_.find(block);
    if (known == nullptr || !known->is_live()) [[unlikely]] {
        note_bad_free(known, caller);
        return false;
    }
    known->freed_by = caller;
    if (known->is_counted()) charge(ledgers_[known->site], -known->size);
    return true;
}

inline std::uint32_t Tracker::site_of(const void* caller) {
    const std::uint32_t site = sites_.find(caller, this_thread_tag, this_thread_number());
    if (site == ledgers_.size()) [[unlikely]]
        open_ledger(this_thread_tag);
    return site;
}

void Tracker::open_ledger(const char* tag) {
    const std::string_view name = tag == nullptr ? "untagged" : tag;
    std::vector<TagFindings>& tags = found_.tags;
    auto index = static_cast<std::size_t>(std::ranges::find(tags, name, &TagFindings::name) - tags.begin());
    if (index == kMaxTags)
        tags[--index].name = "other";
    else if (index == tags.size())
        tags.push_back({name});
    ledgers_.push_back({.found = {.tag = index}, .is_counted = name != kUncounted});
}

inline void Tracker::charge(Ledger& ledger, std::int64_t bytes) {
    catch_up(ledger);
    add_live(ledger.found.account, bytes);
    add_live(found_.tags[ledger.found.tag].account, bytes);
    const std::int64_t old_peak = found_.whole.peak_bytes;
    add_live(found_.whole, bytes);
    if (found_.whole.peak_bytes == old_peak) return;
    ++peaks_;
    found_.peak_tick = tick_.load(std::memory_order_relaxed);
}

inline void Tracker::catch_up(Ledger& ledger) const {
    if (std::exchange(ledger.peaks_seen, peaks_) != peaks_)
        ledger.found.account.at_peak_bytes = ledger.found.account.live_bytes;
}

void Tracker::note_bad_free(const Block* known, const void* caller) {
    if (found_.bad_frees.size() == kMaxBadFrees) return;
    BadFree bad{known == nullptr ? BadFree::Kind::foreign : BadFree::Kind::twice, tick_,
                sites_[site_of(caller)]};
    // Callers further out differ from one play of the same fault to the next.
    const auto is_same = [&](const BadFree& other) {
        static constexpr std::size_t kTellingCalls = 4;
        const auto top = [](const Stack& stack) {
            return std::span(stack).first(std::min(stack.size(), kTellingCalls));
        };
        return other.kind == bad.kind && std::ranges::equal(top(other.site.stack), top(bad.site.stack));
    };
    if (std::ranges::any_of(found_.bad_frees, is_same)) return;
    if (known != nullptr) {
        bad.bytes = known->size;
        bad.allocated_at = sites_[known->site].stack;
        bad.freed_at.push_back(reinterpret_cast<std::uintptr_t>(known->freed_by) - 1);
    }
    found_.bad_frees.push_back(std::move(bad));
}

Fullest Tracker::now() const {
    Fullest moment{found_.whole.live_bytes};
    for (std::size_t tag = 0; tag < found_.tags.size(); ++tag)
        moment.by_tag[tag] = found_.tags[tag].account.live_bytes;
    return moment;
}

void Tracker::restart() {
    const Lock lock(*this);
    for (Block& block : blocks_.slots()) block.tick = Block::kUncounted;
    for (Ledger& ledger : ledgers_) ledger.found = {.tag = ledger.found.tag};
    for (TagFindings& tag : found_.tags) tag.account = {};
    found_.whole = {};
    found_.peak_tick = tick_;
    fullest_ = {};
}

std::int64_t Tracker::allocations() {
    const Lock lock(*this);
    return found_.whole.allocations;
}

Fullest Tracker::take_fullest() {
    const Lock lock(*this);
    return std::exchange(fullest_, now());
}

Findings Tracker::finish() {
    the_observer = nullptr;
    for (const Block& block : blocks_.slots()) {
        if (!block.is_live() || !block.is_counted()) continue;
        SiteFindings& found = ledgers_[block.site].found;
        ++found.live_blocks;
        found.oldest_tick = std::min(found.oldest_tick, block.tick);
    }
    for (std::uint32_t site = 0; site < ledgers_.size(); ++site) {
        SiteFindings& found = ledgers_[site].found;
        if (found.account.allocations == 0) continue;
        catch_up(ledgers_[site]);
        found_.tags[found.tag].account.at_peak_bytes += found.account.at_peak_bytes;
        found.site = sites_[site];
        found_.sites.push_back(std::move(found));
    }
    found_.whole.at_peak_bytes = found_.whole.peak_bytes;
    found_.own_bytes = static_cast<std::int64_t>(blocks_.slots().size_bytes());
    return std::move(found_);
}

bool tracker_sees_heap() {
    Tracker tracker;
    void* volatile block = ::operator new(1);
    ::operator delete(block);
    return tracker.allocations() > 0;
}

}  // namespace redoubt::memory
