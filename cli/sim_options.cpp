#include "cli/sim_options.hpp"

#include "cli/pool_options.hpp"
#include "core/io/environment.hpp"
#include "sim/attach/rules.hpp"

namespace redoubt::cli {

void default_sim(const Subcommand& subcommand, Arguments& arguments) {
    const std::string sim = environment("REDOUBT_SIM");
    if (subcommand.takes(kSim) && !arguments.has(kSim) && !sim.empty()) arguments.set(kSim, {sim});
}

Result<attach::AdapterOptions> parse_adapter_options(const Arguments& arguments, const Option& sim) {
    attach::AdapterOptions options{.sim = std::string(trim(*arguments.text(sim))),
                                   .memory_bytes = PoolLimits{}.memory_bytes};
    if (sim.names == kAgainstSim.names) options.label = "in the other build, ";
    REDOUBT_TRY(arguments.read(kAnswerTimeout, parse_wall_time, options.timeout_ms));
    REDOUBT_TRY(arguments.read(kMemoryLimit, parse_bytes, options.memory_bytes));
    return options;
}

Result<std::unique_ptr<Ruleset>> attach_rules(const Arguments& arguments, const Option& sim) {
    if (!arguments.has(sim)) return std::unique_ptr<Ruleset>();
    if (!arguments.has(kSim)) return usage_error("{} needs --sim, the build to compare it with", sim.name());
    REDOUBT_TRY_ASSIGN(attach::AdapterOptions options, parse_adapter_options(arguments, sim));
    REDOUBT_TRY_ASSIGN(std::shared_ptr<attach::Adapter> adapter, attach::Adapter::open(std::move(options)));
    return attach::rules_of(std::move(adapter));
}

}  // namespace redoubt::cli
