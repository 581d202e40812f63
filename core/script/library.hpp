#pragma once

#include <cstdint>
#include <string>
#include <string_view>

struct lua_State;

// What a script can call: functions in library.cpp, and operators in operators.cpp.
namespace redoubt {

/// Fills the empty globals of a state with all that a script may call. Nothing among it catches an error,
/// sets a metatable, shows an address or an order of keys, or works for long without the meter knowing.
void open_library(lua_State* lua, std::uint64_t seed);

/// Three of Lua's operators call the C library, and no environment can replace them. `^` differs by CPU, `..`
/// spells NaN with the CPU's sign, and one `%` can take as long as a thousand instructions.
///
/// So this turns `a ^ b` into `a ^true^ b`, except in strings and comments. That has the same precedence and
/// lines, cannot be folded into a constant, and calls a metamethod of the booleans once with each operand.
std::string divert_operators(std::string_view code);

/// Gives diverted operators their meaning. Scripts must run in another thread than `main`, whose stack holds
/// an operand between the two calls.
void define_operators(lua_State* main);

/// Charges the meter for taking the remainder of the first two arguments.
void charge_remainder(lua_State* lua);

}  // namespace redoubt
