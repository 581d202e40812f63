#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "core/io/result.hpp"

namespace redoubt {

/// A file that takes its place at `commit`, or never. Where the file system allows, it has no name until
/// then, so that not even the death of the process leaves anything behind.
class PendingFile {
public:
    /// Creates the folders above `path`. A replaced file keeps its permissions, and a link stays a link.
    static Result<std::unique_ptr<PendingFile>> create(const std::string& path);

    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;
    ~PendingFile();

    /// A path by which this process can open the unfinished file, for a library that does its own writing.
    const std::string& draft() const { return draft_; }

    Result<> append(std::string_view bytes);
    Result<> commit();

    /// Like `commit`, but a file that is there first moves to an unused name beside it, such as
    /// NAME.previous. Returns that name, or an empty one if there was no file.
    Result<std::string> commit_keeping_previous();

private:
    explicit PendingFile(std::string path) : path_(std::move(path)) {}

    std::error_code open(std::filesystem::file_status old);
    std::error_code put_in_place();

    std::string path_;
    std::filesystem::path target_;     ///< Where the links from `path_` end.
    std::filesystem::path temporary_;  ///< Empty while the file has no name.
    std::string draft_;
    std::FILE* file_ = nullptr;
    bool replaces_ = false;
};

/// Whether the path names a device, a pipe, or a stream that is already open, even one to an ordinary file.
/// Those cannot be replaced, only written to.
bool is_stream(const std::string& path);

/// The first of NAME, NAME-2, NAME-3 and so on that no file has.
std::string unused_name(const std::string& name);

/// Where a chain of links ends, even if nothing is there yet.
std::filesystem::path follow_links(std::filesystem::path path);

}  // namespace redoubt
