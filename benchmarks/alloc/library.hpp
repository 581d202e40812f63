#pragma once

#include <initializer_list>
#include <string>

namespace redoubt::bench {

/// A malloc's shared library, opened so that it replaces nothing. It is never closed, which none allows.
class Library {
public:
    /// Opens the first of the files that is installed. This may start the program anew, with the same
    /// arguments.
    Library(std::initializer_list<const char*> files, const char* package);

    /// The library's own function of that name, whatever the rest of the process calls by it, or null.
    template <class Function>
    Function* find(const char* name) {
        return reinterpret_cast<Function*>(find_symbol(name));
    }

    /// Empty if it is open, and had every function that was asked for.
    const std::string& problem() const { return problem_; }

private:
    void* find_symbol(const char* name);

    void* handle_ = nullptr;
    std::string problem_;
};

}  // namespace redoubt::bench
