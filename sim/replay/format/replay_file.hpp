#pragma once

#include <cstddef>
#include <cstdio>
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
    std::shared_ptr<const Source> source;
    bool is_first = true;
    bool is_last = true;

    /// Those that are not blank, without the white space around them.
    std::vector<std::string_view> filled_lines() const;
};

/// The text of a replay. It holds only the first chunk, so that a long play takes no more memory than a short
/// one. A pipe, which cannot be read again, is one chunk. So is a file that is not UTF-8, whose encoding only
/// the whole can tell.
class ReplayFile {
public:
    /// A text that is in memory already.
    ReplayFile(Source whole) : first_{std::make_shared<const Source>(std::move(whole))} {}

    static Result<ReplayFile> open(const std::string& path);

    const TextChunk& first() const { return first_; }

    /// Whether the file on disk now has another size than when it was opened.
    bool has_been_resized() const;

    /// Reads a later chunk. It is an error if the file has been written over since it was opened.
    Result<TextChunk> read(std::size_t chunk, std::size_t lines_before) const;

private:
    struct Place {
        std::size_t offset;
        std::size_t bytes;
        Hash hash;
    };

    ReplayFile(std::string path, std::uintmax_t size) : path_(std::move(path)), size_(size) {}

    /// Cuts the file into chunks, and says whether all are UTF-8. What a game adds to its log later is left
    /// out.
    Result<bool> find_chunks();

    std::string path_;
    std::uintmax_t size_ = 0;
    std::shared_ptr<std::FILE> file_;
    std::vector<Place> places_;
    TextChunk first_;
};

}  // namespace redoubt
