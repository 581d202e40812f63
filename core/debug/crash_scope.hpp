#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/math/tick.hpp"

namespace redoubt {

/// While it lives, a crash on this thread saves this play, if a crash handler is installed.
class CrashScope {
public:
    /// `header`, then `journal`, are the replay's lines so far. All three arguments must outlive the scope.
    CrashScope(const std::string& journal, const Tick& tick, std::string_view header = {});
    CrashScope(const CrashScope&) = delete;
    CrashScope& operator=(const CrashScope&) = delete;
    ~CrashScope();

    /// The innermost scope of this thread, or null. A signal handler may call this.
    static const CrashScope* current();

    std::string_view header() const { return header_; }
    std::string_view journal() const { return journal_; }
    Tick tick() const { return tick_; }

private:
    std::string_view header_;
    const std::string& journal_;
    const Tick& tick_;
    const CrashScope* outer_;
};

/// Why a simulation whose code is not ours cannot go on.
struct SimulationFault {
    enum class Kind : std::uint8_t { crash, timeout, out_of_memory, protocol, cannot_start };

    Kind kind;
    std::string_view cause;
    std::string_view output{};  ///< Its last lines, printable and each with its end.
    std::string_view sim{};     ///< What the user gave to name it.
};

/// The codes of the errors for the last two kinds.
inline constexpr std::string_view kProtocolCode = "protocol";
inline constexpr std::string_view kCannotStartCode = "cannot-start";

/// Ends the process, or a worker's job, as a crash does. But the play has failed a check, with exit code 1,
/// or could not run, with 2, if the simulation broke its protocol or could not start.
[[noreturn]] void abandon_play(const SimulationFault& fault);

/// The fault for which this thread is ending, or null. A signal handler may call this.
const SimulationFault* simulation_fault();

}  // namespace redoubt
