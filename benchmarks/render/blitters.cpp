#include <bit>

#ifdef REDOUBT_HAS_PIXMAN
#include <pixman.h>
#endif
#ifdef REDOUBT_HAS_SDL2
#include <SDL_surface.h>
#endif

#include "benchmarks/render/swarm.hpp"
#include "core/gfx/canvas.hpp"

// The peers' fast paths are for ARGB words. Blending treats all colours alike, so they are given our pixels
// as that, with red standing for blue, and nothing is converted.
namespace redoubt::bench {
namespace {

using SharedSwarm = std::shared_ptr<const Swarm>;

class OurCanvas final : public Blitter {
public:
    explicit OurCanvas(const SharedSwarm& swarm)
        : Blitter(swarm, 0), sprites_(swarm->images.begin(), swarm->images.end()) {}

private:
    const Image& paint(const Swarm& swarm) override {
        const Rect bounds = Rect::at({}, Swarm::kSize);
        list_.clear();
        list_.clip_to(bounds);
        list_.fill(bounds, Swarm::kGround);
        for (const auto& [image, corner] : swarm.members) list_.put(sprites_[image], corner);
        // Otherwise it would see that nothing has moved, and paint nothing.
        canvas_.forget();
        return canvas_.paint(Swarm::kSize, list_.draws(), kernels_);
    }

    const Kernels& kernels_ = default_kernels();
    std::vector<Sprite> sprites_;
    DrawList list_;
    Canvas canvas_;
};

#ifdef REDOUBT_HAS_PIXMAN
/// Premultiplied OVER with no mask, transform or repeat is pixman's SIMD path. It rounds just as we do.
class Pixman final : public Blitter {
public:
    explicit Pixman(const SharedSwarm& swarm) : Blitter(swarm, 0), images_(swarm->images) {
        for (Image& image : images_) sources_.push_back(wrap(image));
    }

private:
    using Handle = std::unique_ptr<pixman_image_t, decltype(&pixman_image_unref)>;

    static Handle wrap(Image& image) {
        auto* const words = reinterpret_cast<std::uint32_t*>(image.pixels().data());
        return {pixman_image_create_bits(PIXMAN_a8r8g8b8, image.width(), image.height(), words,
                                         image.width() * 4),
                pixman_image_unref};
    }

    const Image& paint(const Swarm& swarm) override {
        pixman_fill(pixman_image_get_data(target_.get()), picture_.width(), 32, 0, 0, picture_.width(),
                    picture_.height(), std::bit_cast<std::uint32_t>(Swarm::kGround));
        for (const auto& [image, corner] : swarm.members) {
            pixman_image_composite32(PIXMAN_OP_OVER, sources_[image].get(), nullptr, target_.get(), 0, 0, 0,
                                     0, corner.x, corner.y, images_[image].width(), images_[image].height());
        }
        return picture_;
    }

    std::vector<Image> images_;
    std::vector<Handle> sources_;
    Image picture_{Swarm::kSize};
    Handle target_ = wrap(picture_);
};
#endif

#ifdef REDOUBT_HAS_SDL2
/// SDL blends straight alpha, fastest onto a surface that has none. With its run-length acceleration it
/// skips clear runs and copies opaque ones; without, it blends with SIMD. Either may win, so both race.
template <bool kRunLengths>
class Sdl final : public Blitter {
public:
    explicit Sdl(const SharedSwarm& swarm) : Blitter(swarm, kTolerance), images_(swarm->images) {
        for (Image& image : images_) {
            for (Colour& pixel : image.pixels()) pixel = straight(pixel);
            SDL_Surface* const source = sources_.emplace_back(wrap(image, SDL_PIXELFORMAT_ARGB8888)).get();
            SDL_SetSurfaceBlendMode(source, SDL_BLENDMODE_BLEND);
            SDL_SetSurfaceRLE(source, kRunLengths ? 1 : 0);
        }
    }

private:
    using Handle = std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)>;

    /// It divides by 256 and rounds down, which loses a level or two in each translucent layer.
    static constexpr int kTolerance = 8;

    static Colour straight(Colour pixel) {
        const auto channel = [&](int value) {
            return static_cast<std::uint8_t>(pixel.a == 0 ? 0 : (value * 255 + pixel.a / 2) / pixel.a);
        };
        return {channel(pixel.r), channel(pixel.g), channel(pixel.b), pixel.a};
    }

    static Handle wrap(Image& image, std::uint32_t format) {
        return {SDL_CreateRGBSurfaceWithFormatFrom(image.pixels().data(), image.width(), image.height(), 32,
                                                   image.width() * 4, format),
                SDL_FreeSurface};
    }

    const Image& paint(const Swarm& swarm) override {
        SDL_FillRect(target_.get(), nullptr, std::bit_cast<std::uint32_t>(Swarm::kGround));
        for (const auto& [image, corner] : swarm.members) {
            SDL_Rect place{corner.x, corner.y, 0, 0};
            SDL_BlitSurface(sources_[image].get(), nullptr, target_.get(), &place);
        }
        return picture_;
    }

    std::vector<Image> images_;
    Image picture_{Swarm::kSize};
    Handle target_ = wrap(picture_, SDL_PIXELFORMAT_XRGB8888);
    std::vector<Handle> sources_;
};
#endif

template <class Kind>
Contender entrant(const char* name, Role role, const SharedSwarm& swarm) {
    return {name, role, [swarm] { return std::make_unique<Kind>(swarm); }};
}

}  // namespace

std::vector<Contender> blitters(const SharedSwarm& swarm) {
    return {
        entrant<OurCanvas>("canvas", Role::ours, swarm),
#ifdef REDOUBT_HAS_PIXMAN
        entrant<Pixman>("pixman", Role::peer, swarm),
#else
        {"pixman", Role::peer, {}, built_without("libpixman-1-dev")},
#endif
#ifdef REDOUBT_HAS_SDL2
        entrant<Sdl<false>>("sdl2", Role::peer, swarm),
        entrant<Sdl<true>>("sdl2_rle", Role::peer, swarm),
#else
        {"sdl2", Role::peer, {}, built_without("libsdl2-dev")},
        {"sdl2_rle", Role::peer, {}, built_without("libsdl2-dev")},
#endif
    };
}

}  // namespace redoubt::bench
