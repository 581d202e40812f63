#include "core/debug/console/line_editor.hpp"

#include <algorithm>
#include <array>
#include <clocale>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <tuple>
#include <utility>

#include <fcntl.h>
#include <fmt/ranges.h>
#include <histedit.h>
#include <unistd.h>

#include "core/debug/console/terminal.hpp"
#include "core/debug/lazy_library.hpp"
#include "core/io/environment.hpp"
#include "core/io/file.hpp"
#include "core/io/text.hpp"
#include "core/io/utf8.hpp"

namespace redoubt::console {
namespace {

/// Null if it is not installed.
void* libedit() {
    static void* const library = dlopen(REDOUBT_LIBEDIT, RTLD_NOW);
    return library;
}
#define EDIT(function) REDOUBT_LAZY(libedit(), function)

/// Stands on both sides of the parts of a prompt that take no room.
constexpr char kHidden = '\1';

/// What libedit leaves unbound, or binds otherwise than shells do.
constexpr std::array<std::pair<const char*, const char*>, 8> kBindings = {{
    {"^I", "complete"},
    {"^R", "em-inc-search-prev"},
    {"^W", "ed-delete-prev-word"},
    {"\\e[1~", "ed-move-to-beg"},
    {"\\e[3~", "ed-delete-next-char"},
    {"\\e[4~", "ed-move-to-end"},
    {"\\e[1;5C", "em-next-word"},
    {"\\e[1;5D", "ed-prev-word"},
}};

/// Makes this thread's characters UTF-8 for a scope, as libedit needs, and leaves the process's locale alone.
class Utf8Scope {
public:
    Utf8Scope() = default;
    Utf8Scope(const Utf8Scope&) = delete;
    Utf8Scope& operator=(const Utf8Scope&) = delete;
    ~Utf8Scope() {
        uselocale(usual_);
        if (utf8_ != nullptr) freelocale(utf8_);
    }

private:
    locale_t utf8_ = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    locale_t usual_ = uselocale(utf8_);
};

/// The prompt with its colours marked as hidden.
std::string marked(std::string_view prompt) {
    std::string text(prompt);
    for (std::size_t at = text.find('\x1b'); at != std::string::npos; at = text.find('\x1b', at + 2))
        text.insert(text.find('m', at) + 1, 1, kHidden).insert(at, 1, kHidden);
    return text;
}

std::optional<std::string> read_plain_line(std::string_view prompt) {
    if (is_interactive()) show(prompt);
    std::fflush(stdout);
    std::string line;
    int byte = std::getchar();
    if (byte == EOF) return std::nullopt;
    // What is too long for any command is kept only far enough to be refused.
    for (; byte != EOF && byte != '\n'; byte = std::getchar())
        if (line.size() < 2 * kMaxLineBytes) line += static_cast<char>(byte);
    if (line.ends_with('\r')) line.pop_back();
    return line;
}

/// Drives libedit. It gets its keys from a RawTerminal, because its own handling of a signal passes that on
/// to the whole process group.
class LineEditor {
public:
    LineEditor(const Registry& registry, std::string history_file)
        : registry_(registry), history_file_(std::move(history_file)) {
        const Utf8Scope utf8;
        editor_ = EDIT(el_init)("redoubt", stdin, stdout, stderr);
        REDOUBT_ASSERT(editor_ != nullptr && history_ != nullptr);
        HistEvent event{};
        EDIT(history)(history_, &event, H_SETSIZE, static_cast<int>(kHistoryLines));
        EDIT(history)(history_, &event, H_SETUNIQUE, 1);
        for (const std::string& line : load_history(history_file_)) remember(line);

        EDIT(el_set)(editor_, EL_CLIENTDATA, this);
        EDIT(el_set)(editor_, EL_EDITOR, "emacs");
        EDIT(el_set)(editor_, EL_HIST, EDIT(history), history_);
        EDIT(el_set)(
            editor_, EL_PROMPT_ESC, +[](EditLine* editor) { return of(editor).prompt_.data(); }, kHidden);
        EDIT(el_set)(
            editor_, EL_GETCFN, +[](EditLine* editor, wchar_t* key) { return of(editor).next_key(*key); });
        // The narrow form makes wide copies of these names, and never frees them.
        EDIT(el_wset)(
            editor_, EL_ADDFN, L"complete", L"Complete a word",
            +[](EditLine* editor, int /*key*/) { return of(editor).complete(); });
        for (const auto& [key, function] : kBindings) EDIT(el_set)(editor_, EL_BIND, key, function, nullptr);
        EDIT(el_source)(editor_, nullptr);
    }
    ~LineEditor() {
        EDIT(el_end)(editor_);
        EDIT(history_end)(history_);
    }

    std::optional<std::string> read(std::string_view prompt) {
        const Utf8Scope utf8;
        prompt_ = marked(prompt);
        const char* typed = nullptr;
        do {
            terminal_.emplace();
            typed_ahead_ = terminal_->unread();
            interrupted_ = false;
            int size = 0;
            typed = EDIT(el_gets)(editor_, &size);
            if (typed == nullptr) show(interrupted_ ? "^C\n" : "\n");
            terminal_.reset();
        } while (interrupted_);
        if (typed == nullptr) return std::nullopt;
        std::string line(trim(typed));
        if (!line.empty() && remember(line)) append_history(history_file_, line);
        return line;
    }

private:
    static LineEditor& of(EditLine* editor) {
        void* self = nullptr;
        EDIT(el_get)(editor, EL_CLIENTDATA, &self);
        return *static_cast<LineEditor*>(self);
    }

    /// False if it repeats the line before.
    bool remember(const std::string& line) {
        HistEvent event{};
        return EDIT(history)(history_, &event, H_ENTER, line.c_str()) > 0;
    }

    /// Returns the number of characters read, 1 or 0.
    int next_key(wchar_t& key) {
        for (std::string bytes;;) {
            const Input input = terminal_->read();
            interrupted_ = input.kind == Input::Kind::interrupt;
            if (interrupted_ || input.kind == Input::Kind::end) return 0;
            if (input.kind == Input::Kind::redraw) redraw();
            if (input.kind != Input::Kind::byte) continue;
            // The driver keeps a Ctrl-D that is typed while a command runs as a zero.
            if (typed_ahead_-- > 0 && input.byte == '\0') return 0;
            // A lone Esc, as may have paused a run, would swallow the next letter.
            if (input.byte == '\x1b' && terminal_->wait(RawTerminal::kKeyGap) != Input::Kind::byte) continue;

            if (!utf8::is_continuation(input.byte)) bytes.clear();
            bytes += input.byte;
            if (const utf8::Character character = utf8::first_character(bytes); character.valid) {
                key = static_cast<wchar_t>(character.code);
                return 1;
            }
        }
    }

    void redraw() {
        EDIT(el_resize)(editor_);
        show("\r\x1b[K");
        EDIT(el_set)(editor_, EL_REFRESH);
    }

    unsigned char complete() {
        const LineInfo* state = EDIT(el_line)(editor_);
        const std::string line(state->buffer, state->cursor);
        const Completion completion = registry_.complete(line);
        if (const std::string added = completed_part(line, completion); !added.empty())
            return EDIT(el_insertstr)(editor_, added.c_str()) == 0 ? CC_REFRESH : CC_ERROR;
        if (completion.words.size() < 2) return CC_REFRESH_BEEP;
        show('\n' + in_columns(completion, terminal_size().width));
        EDIT(el_set)(editor_, EL_REFRESH);
        return CC_NORM;
    }

    const Registry& registry_;
    std::string history_file_;
    History* history_ = EDIT(history_init)();
    EditLine* editor_ = nullptr;
    std::string prompt_;
    std::optional<RawTerminal> terminal_;  ///< While a line is being read.
    int typed_ahead_ = 0;
    bool interrupted_ = false;
};

}  // namespace

LineReader line_reader(const Registry& registry, std::string history_file) {
    if (!is_interactive() || libedit() == nullptr) return read_plain_line;
    return std::bind_front(&LineEditor::read,
                           std::make_shared<LineEditor>(registry, std::move(history_file)));
}

std::string completed_part(std::string_view line, const Completion& completion) {
    if (completion.words.empty()) return {};
    // The words are sorted, so what the first and last share, all do.
    const std::string& first = completion.words.front();
    const auto shared =
        static_cast<std::size_t>(std::ranges::mismatch(first, completion.words.back()).in1 - first.begin());
    std::string word = first.substr(0, utf8::character_start(first, shared));
    const bool goes_on = word.ends_with('.') || word.ends_with('/') || word.ends_with('[');
    if (completion.words.size() == 1 && !goes_on) word += ' ';
    return word.substr(std::min(word.size(), line.size() - completion.start));
}

std::string in_columns(const Completion& completion, int width) {
    constexpr std::size_t kMaxListed = 120;
    const std::size_t count = std::min(completion.words.size(), kMaxListed);
    std::size_t pitch = 1;
    for (std::size_t i = 0; i < count; ++i)
        pitch = std::max(pitch, utf8::count_characters(completion.words[i]) + 2);
    const std::size_t columns = std::max<std::size_t>(1, static_cast<std::size_t>(width) / pitch);
    const std::size_t rows = (count + columns - 1) / columns;

    std::string text;
    for (std::size_t row = 0; row < rows; ++row)
        for (std::size_t i = row; i < count; i += rows)
            text += i + rows < count ? fmt::format("{:{}}", completion.words[i], pitch)
                                     : completion.words[i] + '\n';
    if (count < completion.words.size())
        text += fmt::format("and {} more\n", completion.words.size() - count);
    return text;
}

std::string history_path(std::string_view program) {
    const std::string state = environment("XDG_STATE_HOME");
    if (state.starts_with('/')) return fmt::format("{}/{}/history", state, program);
    const std::string home = environment("HOME");
    return home.empty() ? "" : fmt::format("{}/.local/state/{}/history", home, program);
}

std::vector<std::string> load_history(const std::string& path) {
    constexpr std::size_t kMaxBytes = 16 << 20;
    const Result<std::string> text = read_file(path, kMaxBytes);
    if (!text) return {};
    std::vector<std::string> lines;
    for (const std::string_view line : split(*text, '\n'))
        if (!trim(line).empty()) lines.push_back(printable(trim(line)));
    const bool is_overgrown = lines.size() >= 2 * kHistoryLines;
    if (lines.size() > kHistoryLines) lines.erase(lines.begin(), lines.end() - kHistoryLines);
    if (is_overgrown) std::ignore = write_file(path, fmt::format("{}\n", fmt::join(lines, "\n")));
    return lines;
}

void append_history(const std::string& path, std::string_view line) {
    std::error_code ignored;
    std::filesystem::create_directories(std::filesystem::path(path).parent_path(), ignored);
    const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    if (file < 0) return;
    const std::string text = std::string(line) + '\n';
    std::ignore = write(file, text.data(), text.size());
    close(file);
}

}  // namespace redoubt::console
