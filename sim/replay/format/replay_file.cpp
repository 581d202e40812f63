#include "sim/replay/format/replay_file.hpp"

#include <algorithm>
#include <filesystem>

#include "core/io/file.hpp"
#include "core/io/text.hpp"
#include "core/io/utf8.hpp"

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
    ReplayFile file(path, size);
    if (!has_no_size && size > kReplayChunkBytes && size <= kMaxReplayBytes) {
        file.file_ = FileHandle(std::fopen(path.c_str(), "rb"));
        if (!file.file_) return cannot_read(path, last_error());
        REDOUBT_TRY_ASSIGN(const bool is_utf8, file.find_chunks());
        if (is_utf8) {
            REDOUBT_TRY_ASSIGN(file.first_, file.read(0, 0));
            return file;
        }
    }
    REDOUBT_TRY_ASSIGN(Source whole, Source::read(path, kMaxReplayBytes));
    file.first_ = {std::make_shared<const Source>(std::move(whole))};
    return file;
}

bool ReplayFile::has_been_resized() const {
    std::error_code has_no_size;
    return std::filesystem::file_size(path_, has_no_size) != size_;
}

Result<bool> ReplayFile::find_chunks() {
    for (std::size_t offset = 0, wanted = kReplayChunkBytes;;) {
        REDOUBT_TRY_ASSIGN(std::string bytes, read_file_part(file_.get(), path_, offset,
                                                             std::min<std::size_t>(wanted, size_ - offset)));
        const bool is_last = bytes.size() < wanted;
        if (!is_last) {
            const std::size_t end = bytes.rfind("\n{\"");
            if (end == std::string::npos || (offset == 0 && bytes.find(R"("redoubt-replay")") > end)) {
                wanted *= 4;
                continue;
            }
            bytes.resize(end + 1);
        }
        if (bytes.find('\0') != std::string::npos || utf8::find_invalid(bytes) != std::string::npos)
            return false;
        places_.push_back({offset, bytes.size(), hash_text(bytes)});
        if (is_last) return true;
        offset += bytes.size();
        wanted = kReplayChunkBytes;
    }
}

Result<TextChunk> ReplayFile::read(std::size_t chunk, std::size_t lines_before) const {
    const Place& place = places_[chunk];
    REDOUBT_TRY_ASSIGN(std::string bytes, read_file_part(file_.get(), path_, place.offset, place.bytes));
    if (hash_text(bytes) != place.hash)
        return Diagnostic{"cannot-read", "the file was written over while it was being read", {path_}};
    REDOUBT_TRY_ASSIGN(Source source, Source::decode(path_, std::move(bytes), lines_before));
    return TextChunk{std::make_shared<const Source>(std::move(source)), chunk == 0,
                     chunk + 1 == places_.size()};
}

}  // namespace redoubt
