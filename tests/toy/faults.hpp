#pragma once

#include <string_view>

#include "tests/toy/toy.hpp"

// The faults that can be switched on. These strike in step 100 of any play that has built a guard:
//
//   assert, throw, segv, interrupt, kill, exit   end the process in that way
//   hang, deaf, hoard                            never return; `deaf` ignores alarms, `hoard` takes 2 GiB
//   leak, double_free, foreign_free              misuse the heap
//   coin, miscount                               break an invariant
//
// These change `spare` or `random` in step 100 of any play:
//
//   blip      only until the next step
//   parent    by the id of the parent process
//   static    if any simulation of this process has been there before
//   watched   if events are kept
//
// And these work elsewhere:
//
//   trio            asserts in any step after `gift`, `rally` and `shield`
//   slow            burns processor time in every step, inside the zone `step`
//   drip            leaks 64 bytes in every step
//   relapse         changes `spare` at tick 120, and again after tick 600
//   damage          adds 1 to every hit
//   uninitialised   adds fresh heap memory to every hit
//   locale          multiplies every hit by a number that strtod reads
//   unsaved         leaves `rallied` out of a saved game
//   remainder       spoils the last pixel of a picture, unless the kernels are the scalar ones
namespace redoubt::toy {

/// That of its game, or else that of REDOUBT_FAULT. Empty for none. REDOUBT_FAULT=none switches off that of
/// its game too, as a build without the bug would.
std::string_view fault_of(const ToySimulation& simulation);

/// What a hit of `damage` does under the fault.
std::int64_t faulty_damage(std::string_view fault, std::int64_t damage);

/// Lets the fault strike at the end of a step, if it is due.
void after_step(ToySimulation& simulation);

}  // namespace redoubt::toy
