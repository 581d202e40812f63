// A game for two at one desk. One builds with the mouse, and the other flies with WASD and attacks with J and
// K. F5 saves a bug report, and Escape quits. Every play is recorded.
//
// usage: play [GAME [RECORDING]]
#define SDL_MAIN_HANDLED
#include <algorithm>
#include <chrono>
#include <cmath>
#include <iostream>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <SDL.h>
#include <redoubt/redoubt.hpp>

namespace {

using namespace redoubt::api;

constexpr int kWidth = 1280;
constexpr int kHeight = 720;
constexpr Ink kGood{0xffe28a, 255};
constexpr Ink kChosen{0xffffff, 255};
constexpr Ink kBad{0x9aa3b2, 255};

/// What can be done on one tile: building each kind of tower, or upgrading the one that stands there.
class Menu {
public:
    Menu(const World& world, const Screen& screen, Point clicked)
        : tile_{std::floor(clicked.x), std::floor(clicked.y)} {
        const int x = static_cast<int>(tile_.x);
        const int y = static_cast<int>(tile_.y);
        for (const Tower& tower : world.towers()) {
            if (tower.x == x && tower.y == y)
                items_.push_back({"upgrade ", std::string(tower.kind), Command::upgrade(tower.kind), 1});
        }
        if (items_.empty()) {
            for (const std::string& kind : world.game().tower_kinds())
                items_.push_back({"build ", kind, Command::place(kind, x, y), 0});
        }
        for (const Item& item : items_)
            row_.width = std::max(row_.width, Screen::text_size(label(world, item)).width);
        const Spot beside = screen.spot_of({tile_.x + 1, tile_.y});
        corner_ = {
            beside.x + row_.width + 8 < kWidth ? beside.x + 8 : screen.spot_of(tile_).x - row_.width - 8,
            std::min(beside.y, kHeight - row_.height * static_cast<int>(items_.size()))};
    }

    std::optional<Command> command_at(Spot mouse) const {
        const Item* item = item_at(mouse);
        return item ? std::optional(item->command) : std::nullopt;
    }

    void show(const World& world, Screen& screen, Spot mouse) const {
        screen.add_box(tile_, {tile_.x + 1, tile_.y + 1}, {kGood.rgb, 60});
        Spot corner = corner_;
        for (const Item& item : items_) {
            const Quote quote = world.quote(item.command);
            const bool is_pointed_at = &item == item_at(mouse);
            Ink ink = quote.accepted ? kGood : kBad;
            if (is_pointed_at) {
                if (const auto stats = world.tower_stats(item.kind, item.upgrades))
                    screen.add_circle({tile_.x + 0.5, tile_.y + 0.5}, stats->range, {ink.rgb, 40});
                if (quote.accepted)
                    ink = kChosen;
                else
                    screen.add_text({8, kHeight - row_.height - 8}, quote.reason, kBad);
            }
            screen.add_text(corner, label(world, item), ink);
            corner.y += row_.height;
        }
    }

private:
    struct Item {
        std::string verb;
        std::string kind;
        Command command;
        int upgrades;  ///< After which its range is shown.
    };

    static std::string label(const World& world, const Item& item) {
        if (!world.tower_stats(item.kind, item.upgrades)) return item.kind + " is at its best";
        return item.verb + item.kind + ": " + std::to_string(world.quote(item.command).price);
    }

    const Item* item_at(Spot mouse) const {
        if (mouse.x < corner_.x || mouse.x >= corner_.x + row_.width || mouse.y < corner_.y) return nullptr;
        const auto row = static_cast<std::size_t>((mouse.y - corner_.y) / row_.height);
        return row < items_.size() ? &items_[row] : nullptr;
    }

    Point tile_;
    std::vector<Item> items_;
    Spot corner_{};
    Size row_{0, Screen::text_size(" ").height + 4};
};

bool succeeds(const auto& result) {
    if (!result) std::cerr << "play: " << result.error().text() << '\n';
    return static_cast<bool>(result);
}

/// Turns the two players' input into commands, and shows them the world.
class Desk {
public:
    explicit Desk(World& world) : world_(world), screen_(world), speaker_(world) {}

    /// Returns whether the play goes on.
    bool take(const SDL_Event& event) {
        if (event.type == SDL_MOUSEMOTION) mouse_ = {event.motion.x, event.motion.y};
        if (event.type == SDL_MOUSEBUTTONDOWN) click({event.button.x, event.button.y}, event.button.button);
        if (event.type == SDL_KEYDOWN && event.key.repeat == 0) press(event.key.keysym.scancode);
        return event.type != SDL_QUIT &&
               (event.type != SDL_KEYDOWN || event.key.keysym.scancode != SDL_SCANCODE_ESCAPE);
    }

    /// A move is held, so only a change is sent.
    void steer(const Uint8* keys) {
        const int dx = keys[SDL_SCANCODE_D] - keys[SDL_SCANCODE_A];
        const int dy = keys[SDL_SCANCODE_S] - keys[SDL_SCANCODE_W];
        if (dx != heading_.x || dy != heading_.y) succeeds(world_.send(Command::move(dx, dy)));
        heading_ = {dx, dy};
    }

    void draw(SDL_Texture* texture) {
        REDOUBT_ZONE("draw the desk");
        const Point under = screen_.point_at(mouse_);
        const Point tile{std::floor(under.x), std::floor(under.y)};
        if (menu_)
            menu_->show(world_, screen_, mouse_);
        else
            screen_.add_box(tile, {tile.x + 1, tile.y + 1});
        if (SDL_GetTicks64() < note_until_ms_) screen_.add_text({8, kHeight - 64}, note_, kGood);

        void* pixels = nullptr;
        int pitch = 0;
        if (SDL_LockTexture(texture, nullptr, &pixels, &pitch) != 0) return;
        succeeds(screen_.draw({pixels, kWidth, kHeight, pitch}));
        SDL_UnlockTexture(texture);
    }

    /// Keeps a fifteenth of a second queued.
    void sound(SDL_AudioDeviceID device) {
        constexpr Uint32 kQueuedSamples = Speaker::kSampleRate / 15 * Speaker::kChannels;
        const Uint32 queued = SDL_GetQueuedAudioSize(device) / 2;
        if (device == 0 || queued >= kQueuedSamples) return;
        std::vector<std::int16_t> samples(kQueuedSamples - queued);
        speaker_.mix(samples);
        SDL_QueueAudio(device, samples.data(), static_cast<Uint32>(samples.size() * 2));
    }

private:
    void click(Spot spot, Uint8 button) {
        mouse_ = spot;
        const std::optional<Command> chosen = menu_ ? menu_->command_at(spot) : std::nullopt;
        const Point at = screen_.point_at(spot);
        const bool is_on_map =
            at.x >= 0 && at.y >= 0 && at.x < world_.game().width() && at.y < world_.game().height();
        if (button == SDL_BUTTON_LEFT && chosen) {
            if (world_.quote(*chosen).accepted && succeeds(world_.send(*chosen))) menu_.reset();
        } else if (button == SDL_BUTTON_LEFT && !menu_ && is_on_map) {
            menu_.emplace(world_, screen_, at);
        } else {
            menu_.reset();
        }
    }

    void press(SDL_Scancode key) {
        const Command attack = key == SDL_SCANCODE_J ? Command::flash() : Command::impact();
        if ((key == SDL_SCANCODE_J || key == SDL_SCANCODE_K) && world_.quote(attack).accepted)
            succeeds(world_.send(attack));
        if (key != SDL_SCANCODE_F5) return;
        const std::string path =
            "bug-" + std::to_string(world_.status().tick) + "-" + world_.hash().substr(0, 6) + ".replay";
        note_ = succeeds(world_.save_replay(path)) ? "saved " + path : "could not save " + path;
        note_until_ms_ = SDL_GetTicks64() + 3000;
    }

    World& world_;
    Screen screen_;
    Speaker speaker_;
    std::optional<Menu> menu_;
    Spot mouse_{};
    Spot heading_{};
    std::string note_;
    Uint64 note_until_ms_ = 0;
};

/// Returns whether a window could be opened. With no sound device, the game is silent.
bool play(World& world) {
    SDL_Window* window = nullptr;
    SDL_Renderer* renderer = nullptr;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_CreateWindowAndRenderer(kWidth, kHeight, SDL_WINDOW_RESIZABLE, &window, &renderer) != 0)
        return false;
    SDL_SetWindowTitle(window, world.game().name().c_str());
    SDL_RenderSetLogicalSize(renderer, kWidth, kHeight);
    SDL_Texture* texture =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING, kWidth, kHeight);
    SDL_AudioSpec wanted{};
    wanted.freq = Speaker::kSampleRate;
    wanted.format = AUDIO_S16SYS;
    wanted.channels = Speaker::kChannels;
    wanted.samples = 512;
    const SDL_AudioDeviceID device =
        SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 ? SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0) : 0;
    SDL_PauseAudioDevice(device, 0);

    Desk desk(world);
    for (auto last = std::chrono::steady_clock::now(); texture != nullptr;) {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (!desk.take(event)) return true;
        }
        desk.steer(SDL_GetKeyboardState(nullptr));
        const auto now = std::chrono::steady_clock::now();
        if (world.advance(now - std::exchange(last, now)) == 0) SDL_Delay(4);
        desk.sound(device);
        desk.draw(texture);
        SDL_RenderClear(renderer);
        SDL_RenderCopy(renderer, texture, nullptr, nullptr);
        SDL_RenderPresent(renderer);
    }
    return false;
}

}  // namespace

int main(int argc, char** argv) {
    const Result<Game> game = Game::load(argc > 1 ? argv[1] : "meadow");
    if (!succeeds(game)) return 2;
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        std::cerr << "play: " << SDL_GetError() << '\n';
        return 2;
    }
    const auto seed =
        static_cast<std::uint64_t>(std::chrono::system_clock::to_time_t(std::chrono::system_clock::now()));
    const std::string recording = argc > 2 ? argv[2] : "play-" + std::to_string(seed) + ".replay";
    Result<World> world =
        World::start(*game, {.seed = seed, .record = recording, .meta = {{"program", "play"}}});
    if (!succeeds(world)) return 2;

    const bool was_shown = play(*world);
    if (!was_shown) std::cerr << "play: " << SDL_GetError() << '\n';
    SDL_Quit();
    if (!succeeds(world->finish()) || !was_shown) return 2;
    std::cout << "recorded " << recording << '\n';
}
