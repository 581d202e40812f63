#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "core/io/json_cursor.hpp"
#include "core/math/tick.hpp"
#include "sim/replay/format/replay_file.hpp"

// The lines of a replay that come with the time played, and so stay in its file until they are needed.
namespace redoubt {

/// It keeps only the sum of its sections, and its line is parsed again if that does not match.
struct Checkpoint {
    Tick tick = kNever;
    std::optional<Hash> input{};  ///< Empty if the file lacks or garbles it.
    Hash sections = 0;
    std::string_view line{};

    /// The names of the sections that it lacks, garbles or has another hash for.
    std::vector<std::string> mismatches(const StateHash& played) const;
};

/// A snapshot is only read when it has a desync to explain.
struct SnapshotLine {
    Tick tick = kNever;
    std::string_view text{};
};

/// Some of the state, as the game itself printed it. It is a checkpoint on just the keys that it gives.
struct StateLine {
    Tick tick = kNever;
    /// In the file. It holds after those, and before any others of its tick.
    std::size_t commands_before = 0;
    std::string_view state{};  ///< A JSON object.
};

/// A line of another tool, or a game's other output, as JSON.
struct ForeignLine {
    std::string text{};
};

/// The lines of one chunk, by their kind.
class ChunkLines {
public:
    ChunkLines(TextChunk text, bool is_field_log, std::size_t commands_before)
        : text_(std::move(text)), is_field_log_(is_field_log), commands_(commands_before) {}

    bool is_foreign(json::Value line) const;

    /// Adds the next line, which was parsed from `text`. What is wrong with it goes to the cursor.
    void add(const json::Cursor& in, std::string_view text);

    /// Adds a line that is not JSON, if it is a game's other output. Returns whether it was.
    bool add_output(std::string_view text);

    /// Whether any of its state lines is more than empty objects.
    bool has_state_values() const { return has_state_values_; }

    const TextChunk& text() const { return text_; }

    template <class Line>
    const std::vector<Line>& all() const {
        return std::get<std::vector<Line>>(lines_);
    }

private:
    bool is_state_line(json::Value line) const;

    template <class Line>
    void push(Line line) {
        std::get<std::vector<Line>>(lines_).push_back(std::move(line));
    }

    TextChunk text_;
    bool is_field_log_;
    bool has_state_values_ = false;
    std::size_t commands_;  ///< In the file so far.
    std::tuple<std::vector<Checkpoint>, std::vector<SnapshotLine>, std::vector<StateLine>,
               std::vector<ForeignLine>>
        lines_;
};

/// The chunks of a replay that has been read through once without an error.
struct ChunkIndex {
    ReplayFile file;
    bool is_field_log = false;
    std::shared_ptr<const ChunkLines> first{};
    std::vector<std::size_t> commands_before{};  ///< By chunk.
    std::pair<std::size_t, std::shared_ptr<const ChunkLines>>
        latest{};                       ///< The chunk that was last read again.
    std::optional<Diagnostic> error{};  ///< Why a chunk could not be read again.

    /// Null after an error.
    std::shared_ptr<const ChunkLines> read(std::size_t chunk);
};

/// All of a replay's lines of one kind. It holds one chunk at a time, so it is best read in order, and by one
/// thread.
template <class Line>
class RecordedLines {
public:
    /// Counts those of the index's newest chunk.
    void extend(std::shared_ptr<ChunkIndex> index, const ChunkLines& chunk) {
        index_ = std::move(index);
        starts_.push_back(size() + chunk.all<Line>().size());
    }

    std::size_t size() const { return starts_.back(); }
    bool empty() const { return size() == 0; }

    /// It lasts until the next call. Past the last, or if the file has changed, it is a line at kNever.
    const Line& operator[](std::size_t i) const {
        static const Line none;
        if (i >= size()) return none;
        if (!held_ || i < starts_[chunk_] || i >= starts_[chunk_ + 1]) {
            chunk_ = std::ranges::upper_bound(starts_, i) - starts_.begin() - 1;
            held_.reset();
            held_ = index_->read(chunk_);
        }
        return held_ ? held_->all<Line>()[i - starts_[chunk_]] : none;
    }

private:
    std::shared_ptr<ChunkIndex> index_;
    std::vector<std::size_t> starts_{0};  ///< How many come before each chunk, and then how many there are.
    mutable std::size_t chunk_ = 0;
    mutable std::shared_ptr<const ChunkLines> held_;
};

}  // namespace redoubt
