#include "sim/attach/connection.hpp"

#include <algorithm>
#include <cstring>

#include <fmt/format.h>
#include <poll.h>

#include "core/io/text.hpp"
#include "core/process/clock.hpp"
#include "core/process/pool.hpp"
#include "core/process/process.hpp"

namespace redoubt::attach {
namespace {

/// How long a process gets to exit once its input has ended.
constexpr std::int64_t kExitGraceMs = 1000;

std::string describe_exit_code(int code) {
    const char* const name =
        code > ProcessEnd::kSignalBase ? sigabbrev_np(code - ProcessEnd::kSignalBase) : nullptr;
    return name != nullptr ? fmt::format("was killed by SIG{}", name)
                           : fmt::format("exited with code {}", code);
}

}  // namespace

Connection::~Connection() {
    if (!process_.is_ours() || !requests_.empty()) return;
    process_.in = {};
    for (const std::int64_t deadline_ms = steady_ms() + kExitGraceMs;
         exchange(deadline_ms) == Wait::progress;) {
        while (const std::optional<std::string_view> line = out_.next()) output_.add(*line);
    }
}

void Connection::send(std::string_view members) {
    const std::int64_t id = first_id_ + std::ssize(requests_);
    unsent_.append(requests_.emplace_back(fmt::format(R"({{"id":{},{}}})", id, members))) += '\n';
}

Result<Answer> Connection::receive(std::int64_t timeout_ms) {
    const std::int64_t began_ms = steady_ms();
    for (bool is_slow = false;;) {
        Result<std::optional<Answer>> found = find_answer();
        if (!found) stop();
        REDOUBT_TRY(found);
        if (*found) return **std::move(found);

        // In a worker, a simulation that hangs is to be reported from here, with its tick and its output.
        const Wait wait = exchange(began_ms + (is_slow ? timeout_ms : timeout_ms / 4));
        if (wait == Wait::silence) {
            if (std::exchange(is_slow, true)) return explain_silence(timeout_ms);
            restart_timeout();
        } else if (wait == Wait::death) {
            out_.end();
            REDOUBT_TRY_ASSIGN(std::optional<Answer> last, find_answer());
            return last ? Result<Answer>(*std::move(last)) : explain_death();
        }
    }
}

Connection::Wait Connection::exchange(std::int64_t deadline_ms) {
    if (process_.end_descriptor() < 0) return Wait::death;
    if (!unsent_.empty() && process_.in) {
        const ssize_t written = write(process_.in.get(), unsent_.data(), unsent_.size());
        if (written < 0 && errno == EPIPE) process_.in = {};
        unsent_.erase(0, std::max<ssize_t>(written, 0));
    }
    const std::int64_t left_ms = deadline_ms - steady_ms();
    std::array<pollfd, 4> watched{{{process_.out.get(), POLLIN, 0},
                                   {process_.err.get(), POLLIN, 0},
                                   {unsent_.empty() ? -1 : process_.in.get(), POLLOUT, 0},
                                   {process_.end_descriptor(), POLLIN, 0}}};
    const int timeout = static_cast<int>(std::clamp<std::int64_t>(left_ms, 0, INT32_MAX));
    if (left_ms < 0 || poll(watched.data(), watched.size(), timeout) == 0) return Wait::silence;

    if (watched[1].revents != 0) read_errors();
    if (watched[0].revents == 0) return watched[3].revents != 0 ? Wait::death : Wait::progress;
    if (out_.read_from(process_.out.get()) == 0) process_.out = {};
    return Wait::progress;
}

void Connection::read_errors() {
    if (err_.read_from(process_.err.get()) == 0) {
        err_.end();
        process_.err = {};
    }
    while (const std::optional<std::string_view> line = err_.next()) output_.add_error(*line);
}

Result<std::optional<Answer>> Connection::find_answer() {
    const std::string& request = requests_.front();
    while (const std::optional<std::string_view> line = out_.next()) {
        if (out_.was_cut() && line->starts_with('{'))
            return protocol_error(
                fmt::format("its answer is longer than the limit of {} MiB", kMostAnswerBytes >> 20), request,
                *line);
        // A request that an adapter prints for its own sake has the id too.
        const bool is_echo =
            line->find(R"("op")") != std::string::npos && std::ranges::count(requests_, *line) > 0;
        REDOUBT_TRY_ASSIGN(
            std::optional<Answer> answer,
            Answer::parse(is_echo ? "" : *line, request, first_id_, first_id_ + std::ssize(requests_) - 1));
        if (!answer) {
            output_.add(*line);
            continue;
        }
        requests_.pop_front();
        ++first_id_;
        output_.forget_errors();
        return answer;
    }
    return std::optional<Answer>();
}

SupervisedEnd Connection::stop() {
    // A pipe holds no more than this many reads, and a process that we may not kill could write on for ever.
    constexpr int kMostReads = 32;
    const SupervisedEnd end = process_.stop();
    for (int reads = 0; reads < kMostReads && process_.err; ++reads) read_errors();
    return end;
}

Diagnostic Connection::explain_death() {
    const SupervisedEnd end = stop();
    if (end.is_over_memory) return {std::string(kOverMemoryCode), "the game took more memory than its limit"};
    return {std::string(kDiedCode), "the game " + describe_exit_code(end.exit_code) + output_.last_words()};
}

// A process that hangs does not notice the end of its input. One that does was waiting for the next request.
Diagnostic Connection::explain_silence(std::int64_t timeout_ms) {
    restart_timeout();
    const std::string request = requests_.front();
    const std::int64_t id = first_id_;
    process_.in = {};
    const std::int64_t deadline_ms = steady_ms() + std::min(kExitGraceMs, timeout_ms / 2);
    Wait wait = Wait::progress;
    while (wait == Wait::progress && first_id_ == id) {
        wait = exchange(deadline_ms);
        if (wait == Wait::death) out_.end();
        std::ignore = find_answer();
    }
    const SupervisedEnd end = stop();
    Diagnostic silence{std::string(kSilentCode), fmt::format("the game gave no answer within {} s",
                                                             static_cast<double>(timeout_ms) / 1000)};
    if (first_id_ != id)
        silence.message +=
            ", but did once its input had ended. If it is only slow, raise --timeout. Otherwise it must "
            "flush its "
            "output after each answer, end that with a newline, and read its input one line at a time";
    else if (wait == Wait::death && end.exit_code == 0)
        return protocol_error(
            "it went on to wait for the next request without answering. An answer is one line of JSON on "
            "standard output, with nothing before it on that line, and it repeats the request's id",
            request);
    return silence;
}

}  // namespace redoubt::attach
