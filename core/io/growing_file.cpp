#include "core/io/growing_file.hpp"

#include <filesystem>

#include <fmt/format.h>

#include "core/io/pending_file.hpp"
#include "core/io/text.hpp"

namespace redoubt {

Result<GrowingFile> GrowingFile::create(const std::string& path, std::string_view opening) {
    GrowingFile file;
    // A pipe's reader would take a close for the end, so a stream is opened only once.
    const bool streams = is_stream(path);
    if (!streams) {
        REDOUBT_TRY_ASSIGN(file.previous_, write_file_keeping_previous(path, opening));
    }
    file.path_ = path;
    file.file_.reset(std::fopen(path.c_str(), "ab"));
    if (!file.file_) return cannot_write(path, last_error());
    if (streams) file.append(opening);
    if (file.error_) return cannot_write(path, file.error_);
    // The process may be in another folder by the time it finishes.
    std::error_code ignored;
    if (!file.previous_.empty()) {
        file.previous_ = std::filesystem::absolute(file.previous_, ignored).string();
        file.target_ = std::filesystem::absolute(follow_links(path), ignored).string();
    }
    return file;
}

void GrowingFile::append(std::string_view bytes) {
    if (!error_) error_ = write_and_flush(file_.get(), bytes);
}

Result<> GrowingFile::finish() && {
    if (std::fclose(file_.release()) != 0 && !error_) error_ = last_error();
    if (error_) return previous_.empty() ? cannot_write(path_, error_) : restore_previous();
    std::error_code ignored;
    if (!previous_.empty()) std::filesystem::remove(previous_, ignored);
    return {};
}

Diagnostic GrowingFile::restore_previous() const {
    const std::string partial = unused_name(target_ + ".partial");
    std::error_code stuck;
    std::filesystem::rename(target_, partial, stuck);
    if (!stuck) std::filesystem::rename(previous_, target_, stuck);
    Diagnostic error = cannot_write(path_, error_);
    error.message += stuck
                         ? fmt::format("; the earlier file is kept as {}", printable(previous_))
                         : fmt::format("; the earlier file is unchanged, and what could be written is in {}",
                                       printable(partial));
    return error;
}

}  // namespace redoubt
