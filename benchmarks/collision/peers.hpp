#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>

#include "benchmarks/collision/pair_finder.hpp"

namespace redoubt::bench {

// Each is in the file of its library.
Entrant box2d_tree();
Entrant bullet_dbvt();
Entrant chipmunk_hash();
Entrant chipmunk_tree();
Entrant ode_hash();

inline Entrant missing_peer(const std::string& name, const std::string& package) {
    return {.name = name, .role = Role::peer, .skipped = built_without(package)};
}

template <class Finder>
std::unique_ptr<PairFinder> make_finder(const Scene& scene) {
    return std::make_unique<Finder>(scene);
}

/// A slot in place of a peer's pointer to user data, which spares the peer a load.
inline void* as_user_data(Slot slot) { return std::bit_cast<void*>(std::uintptr_t{slot}); }
inline Slot slot_in(void* user_data) { return static_cast<Slot>(std::bit_cast<std::uintptr_t>(user_data)); }

/// Sifts a peer's candidates into exact pairs, with no branch to mispredict.
class PairList {
public:
    std::span<const Pair> all() const { return {pairs_.data(), size_}; }

    void add_if(bool is_wanted, Pair pair) {
        if (size_ == pairs_.size()) pairs_.resize(2 * size_ + 1);
        pairs_[size_] = pair;
        size_ += static_cast<std::size_t>(is_wanted);
    }
    void add_if_touching(const Frame& frame, Pair pair) {
        add_if(frame.floats[pair.first].touches(frame.floats[pair.second]), pair);
    }

    void clear() { size_ = 0; }
    void truncate(std::size_t size) { size_ = size; }
    void remove_all_of(Slot slot) {
        pairs_.resize(size_);
        size_ -= std::erase_if(pairs_, [&](Pair pair) { return pair.first == slot || pair.second == slot; });
    }

private:
    std::vector<Pair> pairs_;
    std::size_t size_ = 0;
};

}  // namespace redoubt::bench
