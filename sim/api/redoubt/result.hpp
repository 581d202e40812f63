#pragma once

#include <string>
#include <type_traits>
#include <utility>
#include <variant>

namespace redoubt::api {

/// Something wrong with a file or a command.
struct Error {
    std::string code;     ///< A stable name for the kind of problem, such as "route-loop".
    std::string message;  ///< The cause, and the fix where one is known.
    std::string file{};   ///< Empty if unknown. The line and the column are 0 if unknown.
    int line = 0;
    int column = 0;

    /// As in "map.csv:3:7: message".
    std::string text() const;
};

namespace detail {
[[noreturn]] void misuse_result(const Error* error);
}  // namespace detail

/// A value or an Error. Test it first: reading the one that it does not hold aborts the process.
template <class T = std::monostate>
class [[nodiscard]] Result {
public:
    Result()
        requires std::is_same_v<T, std::monostate>
    = default;
    Result(T value) : content_(std::move(value)) {}
    Result(Error error) : content_(std::move(error)) {}

    explicit operator bool() const { return content_.index() == 0; }

    T& operator*() & { return *present(std::get_if<0>(&content_)); }
    T operator*() && { return std::move(**this); }
    const T& operator*() const& { return *present(std::get_if<0>(&content_)); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }

    const Error& error() const { return *present(std::get_if<1>(&content_)); }

private:
    template <class Part>
    Part* present(Part* part) const {
        if (part == nullptr) detail::misuse_result(std::get_if<1>(&content_));
        return part;
    }

    std::variant<T, Error> content_;
};

}  // namespace redoubt::api
