#include "sim/village/view/sound/soundtrack.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/math/random.hpp"

namespace redoubt {
namespace {

constexpr std::int64_t kSamplesPerTick = kSampleRate / kSecond.raw;
constexpr int kMusicFade = kSampleRate / 4;

struct TowerCues {
    Cue fire;
    Cue hit;
};

/// A kind that has a picture of its own sounds as it looks. Any other goes by what its bullet does.
TowerCues plain_cues_of(const TowerKind& kind) {
    constexpr TowerCues kArrow{Cue::arrow_fire, Cue::arrow_hit};
    constexpr TowerCues kAxe{Cue::axe_fire, Cue::axe_hit};
    constexpr TowerCues kShell{Cue::shell_fire, Cue::shell_hit};
    if (kind.name == "archer") return kArrow;
    if (kind.name == "axeman") return kAxe;
    if (kind.name == "gunner" || kind.bullet.splash[kind.max_level] > Length{}) return kShell;
    return kind.bullet.slows(kind.max_level) ? kAxe : kArrow;
}

/// A flight other than straight, and poison, are heard whatever the kind's name.
TowerCues cues_of(const TowerKind& kind) {
    TowerCues cues = plain_cues_of(kind);
    const std::array by_flight{cues.fire, Cue::homing_fire, Cue::instant_fire, Cue::lobbed_fire,
                               Cue::pulse_fire};
    cues.fire = by_flight[static_cast<std::size_t>(kind.bullet.flight)];
    if (cues.hit != Cue::shell_hit && kind.bullet.poison[kind.max_level] > Hp{}) cues.hit = Cue::poison_hit;
    return cues;
}

std::optional<Cue> cue_of(const Game& game, const Event& event) {
    switch (event.type) {
        case EventType::built: return Cue::place_tower;
        case EventType::upgraded: return Cue::tower_level_up;
        case EventType::leaked: return Cue::home_hurt;
        case EventType::fired: return cues_of(game.kind(TowerKindId{event.kind})).fire;
        case EventType::struck: return cues_of(game.kind(TowerKindId{event.kind})).hit;
        case EventType::collected: return Cue::coin;
        case EventType::flash: return Cue::flash;
        case EventType::impact: return Cue::impact;
        case EventType::sold: return Cue::sell_tower;
        case EventType::chained: return Cue::chain;
        case EventType::died:
            if (game.kind(EnemyKindId{event.kind}).bounty > Coins{}) return Cue::bounty;
            break;
        case EventType::healed:
        case EventType::hit: break;
    }
    return std::nullopt;
}

/// Each doubling of a crowd adds an eighth, up to half as loud again.
int gain_of(std::int64_t count) {
    const auto doublings = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(count))) - 1;
    return kUnitGain + std::min(doublings, 4) * kUnitGain / 8;
}

/// At an edge of the map, the far side is half as loud.
int pan_of(const Map& map, Length x) {
    const Length middle = map.middle().x;
    return static_cast<int>(std::clamp(x - middle, -middle, middle) * (kUnitGain / 2) / middle);
}

}  // namespace

Soundtrack::Soundtrack(const Game& game, Sounds sounds, Tick start, Pace pace)
    : game_(game), sounds_(std::move(sounds)), start_(start), pace_(pace) {
    // The music has played since tick 0, so that a clip sounds like that part of the whole.
    mixer_.play({.sound = &sounds_.variants(Cue::music).front(),
                 .start = -start.raw * kSamplesPerTick,
                 .loops = true});
}

Tick Soundtrack::earliest_audible() const {
    return start_ - Tick{ceil_div(sounds_.longest_effect() * pace_.game, kSamplesPerTick * pace_.shown)};
}

void Soundtrack::hear(const Globals& globals, std::span<const Event> recent) {
    if (heard_ == globals.tick) return;
    REDOUBT_ASSERT(!heard_ || (globals.tick > *heard_ && globals.tick - *heard_ <= kEventMemory));
    auto next = heard_ ? std::ranges::upper_bound(recent, *heard_, {}, &Event::tick) : recent.begin();
    while (next != recent.end()) {
        const auto end = std::ranges::upper_bound(next, recent.end(), next->tick, {}, &Event::tick);
        hear_tick({next, end});
        next = end;
    }
    heard_ = globals.tick;
    if (globals.outcome == Outcome::running) return;
    mixer_.end_loops(sample_of(globals.tick), kMusicFade);
    play(globals.outcome == Outcome::won ? Cue::win : Cue::loss, globals.tick, {1, game_.map.middle().x});
}

void Soundtrack::hear_live(const Globals& globals, std::span<const Event> recent) {
    constexpr Tick kLongestBacklog = kSecond / 4;
    const auto events_of = [&](Tick tick) -> std::span<const Event> {
        return std::ranges::equal_range(recent, tick, {}, &Event::tick);
    };
    // A command can add events to a tick that has been heard.
    if (heard_ && events_of(*heard_).size() > heard_events_) {
        delay_ += rendered_ - sample_of(*heard_);
        hear_tick(events_of(*heard_).subspan(heard_events_));
    }
    heard_events_ = events_of(globals.tick).size();
    if (heard_ == globals.tick) return;
    const Tick first = std::max(heard_ ? *heard_ + kOneTick : start_, globals.tick - kLongestBacklog);
    heard_ = first - kOneTick;
    delay_ += rendered_ - sample_of(first);
    hear(globals, recent);
}

void Soundtrack::render(std::span<Sample> out) {
    mixer_.render(out);
    rendered_ += std::ssize(out);
}

void Soundtrack::hear_tick(std::span<const Event> events) {
    std::array<EventGroup, kCueCount> groups{};
    for (const Event& event : events) {
        const std::optional<Cue> cue = cue_of(game_, event);
        if (!cue) continue;
        EventGroup& group = groups[static_cast<std::size_t>(*cue)];
        if (group.count++ == 0) group.first = event.subject;
        const bool has_no_place = event.type == EventType::upgraded && event.subject == Id::none;
        group.sum_of_x += has_no_place ? game_.map.middle().x : event.at.x;
    }
    for (std::size_t cue = 0; cue < kCueCount; ++cue) {
        if (groups[cue].count > 0) play(static_cast<Cue>(cue), events.front().tick, groups[cue]);
    }
}

void Soundtrack::play(Cue cue, Tick tick, const EventGroup& group) {
    // Fast-forward crowds ticks together, and a cue still starts no more often than at full speed.
    const std::int64_t start = sample_of(tick);
    std::optional<std::int64_t>& latest = latest_starts_[static_cast<std::size_t>(cue)];
    if (latest && start - *latest < kSamplesPerTick) return;
    latest = start;

    const std::vector<Sound>& variants = sounds_.variants(cue);
    const std::uint64_t dice = mix(tick.raw, static_cast<std::uint64_t>(group.first));
    mixer_.play({&variants[dice % variants.size()], start, gain_of(group.count),
                 pan_of(game_.map, group.sum_of_x / group.count)});
}

std::int64_t Soundtrack::sample_of(Tick tick) const {
    return delay_ + floor_div((tick - start_).raw * kSamplesPerTick * pace_.shown, pace_.game);
}

}  // namespace redoubt
