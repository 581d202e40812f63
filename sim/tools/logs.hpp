#pragma once

#include <array>

#include "core/debug/log.hpp"

// The parts of the program that --log can name.
namespace redoubt {

inline constexpr log::Module kCliLog{"cli"};
inline constexpr log::Module kContentLog{"content"};
inline constexpr log::Module kPlayLog{"play"};
inline constexpr log::Module kReplayLog{"replay"};
inline constexpr log::Module kSimulationLog{"sim"};  ///< What an attached game prints.
inline constexpr log::Module kViewLog{"view"};

inline constexpr std::array kLogModules{kCliLog.name,    kContentLog.name,    kPlayLog.name,
                                        kReplayLog.name, kSimulationLog.name, kViewLog.name};

}  // namespace redoubt
