#pragma once

#include "cli/film/schedule.hpp"
#include "cli/subcommand.hpp"
#include "sim/legacy/run_spec.hpp"

namespace redoubt::cli {

/// What the command line asks of a video, besides its picture.
struct FilmOptions {
    Schedule schedule;
    int quality;
    bool is_mute;
    std::string failure;  ///< Of the play up to --to, if it has one.
};

OptionGroup film_options();

/// Rehearses the play up to --to, so that a bad range is an error, and a refused command or a failure a
/// warning, before anything is encoded.
Result<FilmOptions> parse_film_options(const Invocation& call, const RunSpec& spec);

}  // namespace redoubt::cli
