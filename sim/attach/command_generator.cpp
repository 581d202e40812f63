#include "sim/attach/command_generator.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/attach/simulation.hpp"

namespace redoubt::attach {
namespace {

std::uint64_t draw_bits(Pcg32& random) {
    const std::uint64_t high = random.next();
    return high << 32 | random.next();
}

/// Bugs gather at the ends of a range, so those come more often than the rest.
template <class Number>
std::optional<Number> pick_an_end(const std::array<Number, 2>& range, Pcg32& random) {
    return random.below(8) == 0 ? std::optional(range[random.below(2)]) : std::nullopt;
}

std::int64_t pick_integer(const std::array<std::int64_t, 2>& range, Pcg32& random) {
    if (const std::optional<std::int64_t> end = pick_an_end(range, random)) return *end;
    const auto low = static_cast<std::uint64_t>(range[0]);
    const std::uint64_t count = static_cast<std::uint64_t>(range[1]) - low + 1;
    return static_cast<std::int64_t>(low + (count == 0 ? draw_bits(random) : draw_bits(random) % count));
}

/// It has few digits, so that a repro is easy to read.
std::string pick_number(const std::array<double, 2>& range, Pcg32& random) {
    constexpr int kSteps = 1000;
    if (const std::optional<double> end = pick_an_end(range, random)) return json::to_text(*end);
    const double number =
        std::lerp(range[0], range[1], static_cast<double>(random.below(kSteps + 1)) / kSteps);
    return json::to_text(std::clamp(*parse_number(fmt::format("{:.6g}", number)), range[0], range[1]));
}

/// With no entity to name, it is an id that the game must tweighted down.
std::string pick_id(const EntityList* list, Pcg32& random) {
    if (list == nullptr || list->size() == 0) return "0";
    return to_string(list->key(random.below(static_cast<std::uint32_t>(list->size()))));
}

class DescribedCommands final : public CommandGenerator {
public:
    explicit DescribedCommands(std::span<const CommandForm> forms) : forms_(forms) {}

    std::function<GameCommand()> begin_play(const GameDefinition& /*game*/, Pcg32& random,
                                            bool /*allows_cheats*/) const override {
        // Each play favours some commands, since an even mix never builds much before it sells.
        std::vector<std::int64_t> weighted;
        for (std::int64_t form = 0; form < std::ssize(forms_); ++form)
            weighted.insert(weighted.end(), random.pick({1, 1, 4, 16}), form);
        return [this, weighted, &random] {
            const std::int64_t form = random.pick(weighted);
            return make_command(form, static_cast<std::int64_t>(draw_bits(random)), nullptr);
        };
    }

    bool needs_state() const override {
        return std::ranges::any_of(forms_, [](const CommandForm& form) {
            return std::ranges::any_of(form.args, [](const ArgumentForm& one) { return !one.id_of.empty(); });
        });
    }

    GameCommand fit(const GameCommand& command, const Simulation& simulation) const override {
        return make_command(command.parsed[0], command.parsed[1], &as_attached(simulation));
    }

private:
    GameCommand make_command(std::int64_t form, std::int64_t seed, const AttachedSimulation* now) const {
        Pcg32 random = Pcg32::seeded(seed);
        std::string text = forms_[form].name;
        for (const ArgumentForm& argument : forms_[form].args) {
            text += ' ';
            if (argument.integer)
                text += std::to_string(pick_integer(*argument.integer, random));
            else if (argument.number)
                text += pick_number(*argument.number, random);
            else if (!argument.one_of.empty())
                text += random.pick(argument.one_of);
            else
                text += pick_id(now != nullptr ? now->tables().find_list(argument.id_of) : nullptr, random);
        }
        return {text, {form, seed}};
    }

    std::span<const CommandForm> forms_;
};

}  // namespace

std::unique_ptr<CommandGenerator> make_generator(const Description& description) {
    if (description.commands.empty()) return nullptr;
    return std::make_unique<DescribedCommands>(description.commands);
}

}  // namespace redoubt::attach
