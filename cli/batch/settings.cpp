#include "cli/batch/glance.hpp"
#include "cli/batch/options.hpp"
#include "cli/batch/runner.hpp"
#include "cli/legacy/verify.hpp"
#include "cli/play_options.hpp"
#include "cli/pool_options.hpp"
#include "sim/tools/logs.hpp"
#include "sim/village/content/load.hpp"

namespace redoubt::cli {
namespace {

constexpr int kDefaultPictures = 200;

std::uint64_t digest_of_inputs(const Arguments& arguments, const PoolLimits& limits) {
    std::uint64_t digest = mix(limits.timeout_ms, limits.memory_bytes);
    std::vector<std::string> files;
    if (const std::optional<std::string> game = arguments.text(kGame)) files = load_game(*game).files;
    for (const Option& option : {kMap, kLevel, kConfig, kKnownFailures})
        files.push_back(arguments.text(option).value_or(""));
    for (const std::string& file : files) digest = mix(digest, glance_at(file).digest);
    return digest;
}

}  // namespace

Result<BatchSettings> parse_batch_settings(Invocation& call) {
    const Arguments& arguments = call.arguments();
    BatchSettings settings;
    REDOUBT_TRY_ASSIGN(settings.limits, parse_limits(arguments));
    REDOUBT_TRY_ASSIGN(settings.shard, arguments.parsed(kShard, parse_shard));
    REDOUBT_TRY_ASSIGN(const std::optional<int> pictures,
                       arguments.parsed(kMaxPictures, parse_whole<0, 100'000>));
    settings.max_pictures = pictures.value_or(kDefaultPictures);
    settings.wants_evidence = arguments.has(kJson) || arguments.has(kOutput) || arguments.has(kJunit);
    if (!settings.wants_evidence)
        REDOUBT_TRY(arguments.refuse({kMaxPictures}, "without -o, --junit or --json"));
    if (const std::optional<std::string> path = arguments.text(kSaveKnownFailures)) {
        REDOUBT_TRY_ASSIGN(settings.to_save, KnownFailures::read_to_update(*path));
    }
    if (const std::optional<std::string> path = arguments.text(kKnownFailures)) {
        REDOUBT_TRY_ASSIGN(settings.known, KnownFailures::read(*path));
        for (const std::string& replay : settings.known.absent_replays())
            kCliLog(log::Level::warning, "{} lists {}, which does not exist", *path, replay);
    }
    if (!settings.shard) return settings;
    if (arguments.has(kUpdate))
        return usage_error(
            "--update changes the files by which shards are split, so it cannot go with --shard");
    settings.setup = {to_hex(glance_at("/proc/self/exe").digest),
                      to_hex(digest_of_inputs(arguments, settings.limits))};
    return settings;
}

}  // namespace redoubt::cli
