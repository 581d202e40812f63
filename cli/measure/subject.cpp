#include "cli/measure/subject.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "cli/legacy/games.hpp"
#include "cli/legacy/plans.hpp"
#include "cli/legacy/play_result.hpp"
#include "cli/legacy/skins.hpp"
#include "cli/play_options.hpp"
#include "core/io/shell.hpp"
#include "core/memory/tag.hpp"
#include "core/process/crash.hpp"
#include "sim/interface/time.hpp"
#include "sim/legacy/state_hash.hpp"
#include "sim/village/content/game_json.hpp"
#include "sim/village/skin/load.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kEvery{"--every", "TIME", "Draw only this often"};

OptionGroup render_options() {
    OptionGroup group{"Drawing", {kRender, kEvery}};
    std::ranges::copy(fixed_view_options().options, std::back_inserter(group.options));
    return group;
}

Result<std::optional<Rendering>> open_rendering(Invocation& call, const RunSpec& spec,
                                                const std::optional<std::string>& name) {
    const Arguments& arguments = call.arguments();
    if (!arguments.has(kRender)) {
        for (const Option& option : render_options().options) {
            if (arguments.has(option))
                return usage_error(fmt::format("{} goes with --render", option.name()));
        }
        return std::optional<Rendering>();
    }
    REDOUBT_TRY_ASSIGN(const std::optional<Tick> period, arguments.parsed(kEvery, parse_time));
    if (period == Tick{}) return usage_error("--every: expected at least one tick");
    REDOUBT_TRY_ASSIGN(const Framing framing, parse_framing(arguments, spec));
    REDOUBT_TRY_ASSIGN(SkinFiles files, open_skin(call, name));
    Skin skin = load_skin(*spec.header.game, files);
    mention_warnings(files);
    return std::optional(Rendering{std::move(skin), framing, period.value_or(kOneTick), std::move(files)});
}

/// Two measurements can be compared only if this is the same.
std::string describe_rendering(const Rendering& rendering) {
    const View& view = rendering.framing.view;
    std::string text = fmt::format("{}x{}", view.size.width, view.size.height);
    if (rendering.period != kOneTick) text += fmt::format(", every {} ticks", rendering.period.raw);
    const auto tiles = [](Length length) { return static_cast<double>(length.raw) / kTile.raw; };
    if (view.centre) text += fmt::format(", centre {},{}", tiles(view.centre->x), tiles(view.centre->y));
    if (view.zoom) text += fmt::format(", zoom {}", static_cast<double>(view.zoom->raw) / kOneWhole.raw);
    for (std::size_t bit = 0; bit < overlay_names().size(); ++bit) {
        if ((rendering.framing.overlays >> bit & 1) != 0) text += fmt::format(", {}", overlay_names()[bit]);
    }
    return rendering.files.empty() ? text : text + ", with a skin";
}

}  // namespace

std::vector<OptionGroup> subject_options() {
    OptionGroup overrides = override_options();
    overrides.options.push_back(kAllowChangedOutcome);
    return {render_options(), game_options(), overrides};
}

Result<std::vector<std::optional<std::string>>> subject_names(const Arguments& arguments) {
    const std::span<const std::string> named = arguments.all(kPlays);
    if (!named.empty()) return std::vector<std::optional<std::string>>(named.begin(), named.end());
    if (!arguments.has(kLoad)) return usage_error("PLAY is missing; try the built-in game 'meadow'");
    return std::vector<std::optional<std::string>>(1);
}

Result<Subject> open_subject(Invocation& call, const std::optional<std::string>& name) {
    REDOUBT_TRY_ASSIGN(RunSpec spec, plan_named_play(call, name));
    // What holds for a part of a play says nothing of the whole.
    spec.truncation = Truncation::fails;
    REDOUBT_TRY_ASSIGN(std::optional<Rendering> rendering, open_rendering(call, spec, name));
    const Arguments& arguments = call.arguments();
    if (override_words(arguments).empty())
        REDOUBT_TRY(arguments.refuse({kAllowChangedOutcome}, "without an override"));
    const Changes::Outcomes outcomes = usual_treatment(arguments, spec);
    return Subject{name ? *name : *arguments.text(kLoad), std::move(spec), std::move(rendering), outcomes};
}

Performance::Performance(const Subject& subject, const RunSpec& spec)
    : subject_(subject), playback_(spec), next_(spec.header.start_tick()) {
    if (!subject.rendering) return;
    playback_.play().keep_events();
    const memory::Tag tag("skin");
    easel_.emplace(*spec.header.game, subject.rendering->skin, subject.rendering->framing);
}

void Performance::warm_up() {
    if (easel_) REDOUBT_ASSERT(static_cast<bool>(easel_->draw(playback_)));
}

const Image* Performance::next_tick() {
    // Several performances take turns, so none can hold the thread's scope for all its life.
    const CrashScope crash_scope(playback_.play().journal(), world().globals.tick);
    const Tick tick = std::exchange(next_, next_ + kOneTick);
    playback_.advance_to(tick);
    if (!easel_ || tick % subject_.rendering->period != Tick{}) return nullptr;
    // Only following an entity can make a drawing fail.
    return *easel_->draw(playback_);
}

void Performance::play_to_end() {
    const CrashScope crash_scope(playback_.play().journal(), world().globals.tick);
    if (!easel_) playback_.play_to_end();
    while (!is_finished()) next_tick();
}

std::string play_id(const Play& ended) {
    const Header& header = ended.header();
    std::string text;
    json::Writer out(text);
    out.array([&] {
        write_resolved_game(out, *header.game);
        out.value(header.start ? to_hex(hash_of(header.start->state).whole()) : std::to_string(header.seed));
    });
    return to_hex(hash_input(ended.ledger().input, header.start_tick(), text));
}

void write_subject(json::Writer& out, const Subject& subject, const Playback& ended) {
    const Header& header = ended.play().header();
    out.member("id", play_id(ended.play()));
    out.member("name", subject.name);
    out.member("title", header.game->window.title);
    out.member("first_tick", header.start_tick().raw);
    if (subject.rendering)
        out.member("render", describe_rendering(*subject.rendering));
    else
        out.key("render").null();
    write_play_result(out, ended);
}

std::string command_to_visit(const Arguments& arguments, const Subject& subject, Tick tick) {
    std::vector<std::string> words{"redoubt", "debug"};
    if (arguments.has(kPlays)) words.push_back(as_operand(subject.name));
    arguments.spell(game_options().options, words);
    arguments.spell(override_options().options, words);
    words.insert(words.end(), {"--at", std::to_string(tick.raw)});
    return shell_line(words);
}

}  // namespace redoubt::cli
