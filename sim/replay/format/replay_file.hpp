#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/io/source.hpp"
#include "sim/interface/hash.hpp"

namespace redoubt {

inline constexpr std::size_t kMaxReplayBytes = std::size_t{1} << 30;

/// A replay that is longer than this is read in chunks of about this size.
inline constexpr std::size_t kReplayChunkBytes = std::size_t{256} << 10;

/// Some whole lines of a replay. The first chunk holds the header, and every other begins with a JSON object.
struct TextChunk {
    struct Place {
        std::size_t offset = 0;
        std::size_t bytes = 0;
        std::size_t lines_before = 0;
        Hash hash = 0;  ///< Of its bytes.
        bool is_last = true;
    };

    std::shared_ptr<const Source> source;
    Place place{};

    /// Those that are not blank, without the white space around them.
    std::vector<std::string_view> filled_lines() const;
};

/// The text of a replay. It holds only the first chunk, so that a long play takes no more memory than a short
/// one. A pipe cannot be read again, and is one chunk.
class ReplayFile {
public:
    /// A text that is in memory already.
    ReplayFile(Source whole) : first_{std::make_shared<const Source>(std::move(whole))} {}

    static Result<ReplayFile> open(const std::string& path);

    const TextChunk& first() const { return first_; }

    /// The chunk that follows one that is not the last.
    Result<TextChunk> after(const TextChunk& chunk) const;

    /// Reads a chunk again. It is an error if the file has changed there.
    Result<TextChunk> again(const TextChunk::Place& place) const;

private:
    ReplayFile(std::string path, std::size_t size) : path_(std::move(path)), size_(size) {}

    Result<TextChunk> read_from(std::size_t offset, std::size_t lines_before) const;
    Result<TextChunk> decode(std::string bytes, TextChunk::Place place) const;

    std::string path_;
    std::size_t size_ = 0;  ///< When it was opened. A game may still be adding to its log.
    TextChunk first_;
};

}  // namespace redoubt
