#include "core/process/line_reader.hpp"

#include <array>
#include <utility>

#include <unistd.h>

namespace redoubt {

std::ptrdiff_t LineReader::read_from(int descriptor) {
    std::array<char, std::size_t{64} << 10> buffer;
    const ssize_t size = read(descriptor, buffer.data(), buffer.size());
    if (size <= 0) return size;
    bytes_.erase(0, start_).append(buffer.data(), size);
    scanned_ -= std::exchange(start_, 0);
    return size;
}

std::optional<std::string_view> LineReader::next() {
    std::size_t end = bytes_.find('\n', scanned_);
    if (is_skipping_) {
        is_skipping_ = end == std::string::npos;
        start_ = is_skipping_ ? bytes_.size() : end + 1;
        end = bytes_.find('\n', start_);
    }
    scanned_ = end == std::string::npos ? bytes_.size() : end + 1;
    if (end == std::string::npos) {
        if (bytes_.size() - start_ <= most_bytes_) return std::nullopt;
        is_skipping_ = true;
    }
    std::string_view line = std::string_view(bytes_).substr(start_, end - start_);
    start_ = scanned_;
    if (line.ends_with('\r')) line.remove_suffix(1);
    return line;
}

void LineReader::end() {
    if (start_ < bytes_.size() && !bytes_.ends_with('\n')) bytes_ += '\n';
}

}  // namespace redoubt
