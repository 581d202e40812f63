#pragma once

#include <array>
#include <concepts>
#include <functional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "core/debug/console/reply.hpp"
#include "core/gfx/colour.hpp"
#include "core/io/result.hpp"

namespace redoubt::console {

/// Where a setting's value lives: in a variable, which must outlive it, or behind a getter and a setter.
template <class T>
struct Binding {
    template <class Variable>
        requires std::same_as<Variable, T> || (std::is_arithmetic_v<T> && std::is_arithmetic_v<Variable>)
    Binding(Variable& variable)
        : get([&variable] { return static_cast<T>(variable); }),
          set([&variable](T value) { variable = static_cast<Variable>(std::move(value)); }) {}
    Binding(std::function<T()> getter, std::function<void(T)> setter)
        : get(std::move(getter)), set(std::move(setter)) {}

    std::function<T()> get;
    std::function<void(T)> set;
};

/// The bounds of a number, and how far an arrow key moves it.
struct Range {
    double low;
    double high;
    double step = 1;
    bool whole = false;  ///< Refuses fractions.
};

struct Toggle {
    Binding<bool> value;
};
struct Number {
    Binding<double> value;
    Range range;
};
struct Choice {
    Binding<std::string> value;
    std::vector<std::string> options;
};
/// An opaque colour.
struct Tint {
    Binding<Colour> value;
};
struct Vector {
    Binding<std::array<double, 2>> value;
    Range x;
    Range y;
};
struct Action {
    std::function<Result<Reply>()> run;
};

using Control = std::variant<Toggle, Number, Choice, Tint, Vector, Action>;

/// An entry of the menu. The dots in its path, as in "camera.zoom", make the submenus.
struct Setting {
    std::string path;
    std::string summary;
    Control control;
    bool saved = true;  ///< Whether `settings save` writes it.

    bool is_action() const { return std::holds_alternative<Action>(control); }
};

/// The value as people type it: "on", "1.5", "#ff8000" or "3 4.5". An action has none.
std::string value_text(const Setting& setting);

/// The value as JSON: a boolean, a number, a string or a pair.
JsonText value_json(const Setting& setting);

/// What it takes, such as "on or off" or "a number from 1 to 8".
std::string accepted_values(const Setting& setting);

/// Reads a value, and returns the function that puts it in place.
Result<std::function<void()>> parse_value(const Setting& setting, std::string_view text);

/// `text` without the quotes around it, if it has any.
std::string_view unquoted(std::string_view text);

}  // namespace redoubt::console
