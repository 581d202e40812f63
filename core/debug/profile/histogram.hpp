#pragma once

#include <cstdint>
#include <vector>

namespace redoubt::profile {

/// Any number of durations in a few kilobytes. Its bins are about 2% wide, and the extremes are exact.
class Histogram {
public:
    static constexpr int kBinsPerDoubling = 32;

    struct Bin {
        double from_ns = 0;
        double to_ns = 0;
        std::int64_t count = 0;

        static void fields(auto& self, auto&& field) {
            field("from_ns", self.from_ns);
            field("to_ns", self.to_ns);
            field("ticks", self.count);
        }
    };

    /// A duration below zero counts as zero.
    void add(double duration_ns, std::int64_t count = 1);
    void add(const Histogram& other);

    std::int64_t count() const { return count_; }
    double min_ns() const { return min_ns_; }
    double max_ns() const { return max_ns_; }

    /// A duration that this share of them does not exceed, at most one bin above the least such.
    double quantile_ns(double share) const;

    /// Wider bins, from the first to the last that is not empty. `per_doubling` must divide its own.
    std::vector<Bin> bins(int per_doubling) const;

private:
    std::vector<std::int64_t> counts_;
    std::int64_t count_ = 0;
    double min_ns_ = 0;
    double max_ns_ = 0;
};

}  // namespace redoubt::profile
