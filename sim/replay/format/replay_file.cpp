#include "sim/replay/format/replay_file.hpp"

#include <algorithm>
#include <filesystem>

#include "core/io/file.hpp"
#include "core/io/text.hpp"

namespace redoubt {

std::vector<std::string_view> TextChunk::filled_lines() const {
    std::vector<std::string_view> lines;
    for (std::size_t i = 0; i < source->line_count(); ++i) {
        // A Markdown fence comes along when a replay is copied out of a ticket.
        const std::string_view line = trim(source->line(i));
        if (!line.empty() && !line.starts_with("```")) lines.push_back(line);
    }
    return lines;
}

Result<ReplayFile> ReplayFile::open(const std::string& path) {
    std::error_code has_no_size;
    if (std::filesystem::is_directory(path, has_no_size))
        return Diagnostic{"bad-replay", "this is a folder, not a replay; 'redoubt run' plays a game", {path}};
    const std::uintmax_t size = std::filesystem::file_size(path, has_no_size);
    if (has_no_size || size <= kReplayChunkBytes || size > kMaxReplayBytes) {
        REDOUBT_TRY_ASSIGN(Source whole, Source::read(path, kMaxReplayBytes));
        return ReplayFile(std::move(whole));
    }
    ReplayFile file(path, size);
    REDOUBT_TRY_ASSIGN(file.first_, file.read_from(0, 0));
    return file;
}

Result<TextChunk> ReplayFile::after(const TextChunk& chunk) const {
    return read_from(chunk.place.offset + chunk.place.bytes,
                     chunk.place.lines_before + chunk.source->line_count());
}

Result<TextChunk> ReplayFile::again(const TextChunk::Place& place) const {
    if (place.offset == 0) return first_;
    REDOUBT_TRY_ASSIGN(std::string bytes, read_file_part(path_, place.offset, place.bytes));
    if (hash_text(bytes) != place.hash) return Diagnostic{"cannot-read", "the file has changed", {path_}};
    return decode(std::move(bytes), place);
}

Result<TextChunk> ReplayFile::read_from(std::size_t offset, std::size_t lines_before) const {
    for (std::size_t wanted = kReplayChunkBytes;; wanted *= 4) {
        REDOUBT_TRY_ASSIGN(std::string bytes,
                           read_file_part(path_, offset, std::min(wanted, size_ - offset)));
        const bool is_last = bytes.size() < wanted;
        if (!is_last) {
            const std::size_t end = bytes.rfind("\n{\"");
            if (end == std::string::npos || (offset == 0 && bytes.find(R"("redoubt-replay")") > end))
                continue;
            bytes.resize(end + 1);
        }
        const TextChunk::Place place{offset, bytes.size(), lines_before, hash_text(bytes), is_last};
        return decode(std::move(bytes), place);
    }
}

Result<TextChunk> ReplayFile::decode(std::string bytes, TextChunk::Place place) const {
    REDOUBT_TRY_ASSIGN(Source source, Source::decode(path_, std::move(bytes), place.lines_before));
    return TextChunk{std::make_shared<const Source>(std::move(source)), place};
}

}  // namespace redoubt
