#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace redoubt {

/// Text that a signal handler can build: it never allocates, and drops what does not fit.
class CrashText {
public:
    static constexpr std::size_t kCapacity = 4095;

    CrashText& operator<<(std::string_view text);
    CrashText& operator<<(std::int64_t number);
    CrashText& hex(std::uintptr_t number);

    /// Appends the text with a '?' for each character that a terminal would act on or cannot show.
    CrashText& printable(std::string_view text);
    /// Appends the printable text as one word of a shell command.
    CrashText& shell_word(std::string_view text);
    /// Appends a JSON string. One that does not fit is cut short, and still closed.
    CrashText& json_string(std::string_view text);

    std::string_view view() const { return {bytes_.data(), size_}; }
    const char* c_str() const { return bytes_.data(); }

private:
    std::array<char, kCapacity + 1> bytes_{};
    std::size_t size_ = 0;
};

/// Writes to a file descriptor, and says whether all of it went. A signal handler may call this.
bool write_all(int descriptor, std::string_view bytes);
bool write_all(int descriptor, const auto&... parts) {
    return (write_all(descriptor, std::string_view(parts)) && ...);
}

}  // namespace redoubt
