#include "core/memory/tracker/sites.hpp"

#include <tuple>

#include <unwind.h>

namespace redoubt::memory {
namespace {

/// Elsewhere a return address has no fixed place in its frame.
#ifdef __x86_64__
constexpr bool kCallsPushReturns = true;
#else
constexpr bool kCallsPushReturns = false;
#endif

constexpr std::size_t kMaxPathsInBucket = 64;

using StackWord = SiteTable::StackWord;

/// A function that waits for a call to return.
struct WaitingCall {
    std::uintptr_t resumes_at;
    const std::uintptr_t* bottom;
    std::uintptr_t base;  ///< Its rbp, which may be a frame pointer.
};

/// From the one that `caller` lies in, outwards.
std::vector<WaitingCall> unwind(const void* caller) {
    struct Walk {
        std::uintptr_t first;
        std::vector<WaitingCall> frames{};
    } whole{reinterpret_cast<std::uintptr_t>(caller)};
    whole.frames.reserve(SiteTable::kMaxDepth);
    const auto visit = [](_Unwind_Context* context, void* data) {
        constexpr int kRbp = 6;
        Walk& walk = *static_cast<Walk*>(data);
        const std::uintptr_t address = _Unwind_GetIP(context);
        if (address == 0 || walk.frames.size() == SiteTable::kMaxDepth) return _URC_END_OF_STACK;
        if (address != walk.first && walk.frames.empty()) return _URC_NO_REASON;
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the unwinder gives addresses as numbers.
        const auto* const bottom = reinterpret_cast<const std::uintptr_t*>(_Unwind_GetCFA(context));
        walk.frames.push_back({address, bottom, kCallsPushReturns ? _Unwind_GetGR(context, kRbp) : 0});
        return _URC_NO_REASON;
    };
    _Unwind_Backtrace(visit, &whole);
    return whole.frames;
}

Stack stack_of(const std::vector<WaitingCall>& frames) {
    Stack stack;
    stack.reserve(frames.size());
    for (const WaitingCall& frame : frames) stack.push_back(frame.resumes_at - 1);
    return stack;
}

/// Words that prove a stack to be this one, each given those before it. A return address settles the size of
/// a frame, and so where the next one lies, unless the size varies. Then the frame pointer settles it, which
/// some call further in, at or above `lowest`, has saved. Empty if there is no such proof.
[[gnu::no_sanitize_address]] std::vector<StackWord> proof_of(const std::vector<WaitingCall>& frames,
                                                             const std::uintptr_t* lowest) {
    std::vector<StackWord> proof;
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const auto& [resumes_at, bottom, base] = frames[i];
        // What a signal interrupted has pushed no return address, and may be on another stack.
        if (bottom[-1] != resumes_at) return {};
        proof.push_back({bottom - 1, resumes_at});
        if (i + 1 == frames.size() || base < reinterpret_cast<std::uintptr_t>(bottom) ||
            base >= reinterpret_cast<std::uintptr_t>(frames[i + 1].bottom))
            continue;
        for (; lowest < bottom; ++lowest) {
            if (*lowest == base) proof.push_back({lowest, base});
        }
    }
    return proof;
}

// NOLINTBEGIN(readability-use-anyofallof): a sanitizer would check the reads of a lambda.
[[gnu::no_sanitize_address]] bool all_hold(const std::vector<StackWord>& proof) {
    for (const StackWord& word : proof) {
        if (*word.slot != word.value) return false;
    }
    return true;
}
// NOLINTEND(readability-use-anyofallof)

}  // namespace

bool operator<(const Site& a, const Site& b) {
    if (a.tag != b.tag) return std::less<>()(a.tag, b.tag);
    return std::tie(a.thread, a.stack) < std::tie(b.thread, b.stack);
}

[[gnu::noinline]] std::uint32_t SiteTable::find(const void* caller, const char* tag, int thread) {
    if (!kCallsPushReturns) return find_by_unwinding(caller, tag, thread);
    const Key key{caller, __builtin_frame_address(0), tag, thread};
    const std::uintptr_t mixed =
        reinterpret_cast<std::uintptr_t>(caller) ^ (reinterpret_cast<std::uintptr_t>(key.frame) << 16);
    std::vector<Path>& bucket = buckets_[(mixed * 0x9e3779b97f4a7c15U >> 40) & (buckets_.size() - 1)];
    for (const Path& path : bucket) {
        if (path.key == key && all_hold(path.proof)) return path.site;
    }
    return learn(key, bucket);
}

std::uint32_t SiteTable::find_by_unwinding(const void* caller, const char* tag, int thread) {
    return number({stack_of(unwind(caller)), tag, thread});
}

std::uint32_t SiteTable::learn(const Key& key, std::vector<Path>& bucket) {
    const std::vector<WaitingCall> frames = unwind(key.caller);
    const std::uint32_t site = number({stack_of(frames), key.tag, key.thread});
    std::vector<StackWord> proof = proof_of(frames, static_cast<const std::uintptr_t*>(key.frame));
    if (proof.empty()) return site;
    if (bucket.size() == kMaxPathsInBucket) bucket.clear();
    bucket.push_back({key, site, std::move(proof)});
    return site;
}

std::uint32_t SiteTable::number(Site site) {
    if (sites_.size() >= kMaxSites && !numbers_.contains(site)) site = {.tag = site.tag};
    const auto [entry, is_new] =
        numbers_.try_emplace(std::move(site), static_cast<std::uint32_t>(sites_.size()));
    if (is_new) sites_.push_back(&entry->first);
    return entry->second;
}

}  // namespace redoubt::memory
