#include "core/gfx/kernels.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "core/math/vector_targets.hpp"

// Highway compiles the vector half of this file once for each target.
#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/gfx/kernels.cpp"
#endif
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
HWY_BEFORE_NAMESPACE();
namespace redoubt::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Bytes = hn::ScalableTag<std::uint8_t>;
using Halves = hn::Repartition<std::uint16_t, Bytes>;
using Words = hn::Repartition<std::uint32_t, Bytes>;
using Pixels = hn::Vec<Bytes>;

HWY_INLINE Pixels load(const Colour* pixels) { return hn::LoadU(Bytes{}, &pixels->r); }
HWY_INLINE void store(Pixels value, Colour* pixels) { hn::StoreU(value, Bytes{}, &pixels->r); }

/// `scale_byte` in each lane: multiplying by 257 and keeping the high half does both of its shifts.
HWY_INLINE hn::Vec<Halves> scale_bytes(hn::Vec<Halves> values, hn::Vec<Halves> fractions) {
    return hn::MulHigh(hn::Add(hn::Mul(values, fractions), hn::Set(Halves{}, 128)), hn::Set(Halves{}, 257));
}

/// `over` for each pixel. Even and odd bytes are widened where they stand, so nothing is shuffled.
HWY_INLINE Pixels over_each(Pixels above, Pixels below) {
    const auto clear = hn::ShiftRight<24>(hn::BitCast(Words{}, hn::Not(above)));
    const auto fractions = hn::BitCast(Halves{}, hn::Or(clear, hn::ShiftLeft<16>(clear)));
    const auto pairs = hn::BitCast(Halves{}, below);
    const auto even = scale_bytes(hn::And(pairs, hn::Set(Halves{}, 255)), fractions);
    const auto odd = scale_bytes(hn::ShiftRight<8>(pairs), fractions);
    return hn::Add(above, hn::BitCast(Bytes{}, hn::Or(even, hn::ShiftLeft<8>(odd))));
}

/// The same if each pixel of `above` is opaque or clear, which the top bit of its alpha then tells.
HWY_INLINE Pixels pick_each(Pixels above, Pixels below) {
    const auto is_opaque = hn::ShiftRight<31>(hn::BitCast(hn::RebindToSigned<Words>{}, above));
    return hn::Or(above, hn::AndNot(hn::BitCast(Bytes{}, is_opaque), below));
}

// In these loops the last vector overlaps the one before it. It is worked out first, from untouched pixels,
// which spares a scalar tail on the short rows of sprites.

template <Pixels (*kCombine)(Pixels, Pixels)>
void lay(Rows<Colour> target, Rows<const Colour> source, Size size) {
    const auto lanes = static_cast<int>(hn::Lanes(Words{}));
    const int last = size.width - lanes;
    for (int y = 0; y < size.height; ++y) {
        Colour* const below = target[y];
        const Colour* const above = source[y];
        if (last < 0) {
            for (int x = 0; x < size.width; ++x) below[x] = over(above[x], below[x]);
            continue;
        }
        const Pixels tail = kCombine(load(above + last), load(below + last));
        for (int x = 0; x < last; x += lanes) store(kCombine(load(above + x), load(below + x)), below + x);
        store(tail, below + last);
    }
}

void cover(Colour* target, Colour colour, std::size_t count) {
    const std::size_t lanes = hn::Lanes(Words{});
    if (count < lanes) {
        for (std::size_t i = 0; i < count; ++i) target[i] = over(colour, target[i]);
        return;
    }
    const Pixels above = hn::BitCast(Bytes{}, hn::Set(Words{}, std::bit_cast<std::uint32_t>(colour)));
    const std::size_t last = count - lanes;
    const Pixels tail = over_each(above, load(target + last));
    for (std::size_t i = 0; i < last; i += lanes) store(over_each(above, load(target + i)), target + i);
    store(tail, target + last);
}

Kernels kernels(std::string_view name) { return {name, lay<over_each>, lay<pick_each>, cover}; }

}  // namespace
}  // namespace redoubt::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
#include "core/math/vector_dispatch.hpp"

namespace redoubt {
namespace {

void plain_blend(Rows<Colour> target, Rows<const Colour> source, Size size) {
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) target[y][x] = over(source[y][x], target[y][x]);
    }
}

void plain_cover(Colour* target, Colour colour, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) target[i] = over(colour, target[i]);
}

}  // namespace

std::span<const Kernels> supported_kernels() {
    static const std::vector<Kernels> supported = [] {
        std::vector<Kernels> found;
        REDOUBT_ADD_VECTOR_KERNELS(found)
        found.push_back({"scalar", plain_blend, plain_blend, plain_cover});
        return found;
    }();
    return supported;
}

const Kernels& default_kernels() { return preferred_kernels(supported_kernels()); }

}  // namespace redoubt
#endif
