#include "report/junit.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "report/escape.hpp"

namespace redoubt::report {
namespace {

/// A reader attaches the file that "[[ATTACHMENT|" names, so a backslash breaks that up.
std::string element_text(std::string_view text) {
    return replace_all(xml_text(text), "[[ATTACHMENT|", "[\\[ATTACHMENT|");
}

/// A reader turns a line end within an attribute into a space, so that is done here already.
std::string attribute_text(std::string_view text) { return element_text(printable(text)); }

/// A marker has no way to quote a path.
bool can_attach(const std::string& path) {
    return !path.empty() && printable(path) == path && path.find("]]") == std::string::npos;
}

std::string attribute(std::string_view name, std::string_view text) {
    return text.empty() ? "" : fmt::format(R"( {}="{}")", name, attribute_text(text));
}

/// GitLab drops a test whose name it has seen. Names are compared as written, since escaping can merge two.
std::vector<std::string> unique_names(const TestSuite& suite) {
    std::map<std::string, int> uses;
    for (const TestCase& test : suite.cases) uses[attribute_text(test.name)] = 0;
    std::vector<std::string> names;
    names.reserve(suite.cases.size());
    for (const TestCase& test : suite.cases) {
        const std::string plain = attribute_text(test.name);
        std::string name = plain;
        if (int& count = uses[plain]; ++count > 1) {
            while (!uses.emplace(name = fmt::format("{} ({})", plain, count), 1).second) ++count;
        }
        names.push_back(std::move(name));
    }
    return names;
}

std::string_view element_of(TestCase::Verdict verdict) {
    if (verdict == TestCase::Verdict::failure) return "failure";
    return verdict == TestCase::Verdict::error ? "error" : "skipped";
}

std::string children_of(const TestCase& test) {
    std::string xml;
    if (test.verdict != TestCase::Verdict::passed)
        xml += fmt::format("      <{0}{1}{2}>{3}</{0}>\n", element_of(test.verdict),
                           attribute("type", test.verdict == TestCase::Verdict::skipped ? "" : test.type),
                           attribute("message", test.message), element_text(test.details));
    if (can_attach(test.attachment))
        xml += fmt::format("      <system-out>[[ATTACHMENT|{}]]</system-out>\n",
                           attribute_text(test.attachment));
    return xml;
}

std::string totals_of(const TestSuite& suite) {
    const auto count = [&](TestCase::Verdict verdict) {
        return std::ranges::count(suite.cases, verdict, &TestCase::verdict);
    };
    return fmt::format(R"({} tests="{}" failures="{}" errors="{}" skipped="{}" time="{:.3f}")",
                       attribute("name", suite.name), suite.cases.size(), count(TestCase::Verdict::failure),
                       count(TestCase::Verdict::error), count(TestCase::Verdict::skipped), suite.seconds);
}

std::string properties_of(const TestSuite& suite) {
    std::string xml;
    const auto add = [&](std::string_view name, std::string_view value) {
        if (!value.empty())
            xml += fmt::format("<property{}{}/>", attribute("name", name), attribute("value", value));
    };
    add("build", suite.build);
    for (const GameNote& note : suite.notes) add(note.label, note.text);
    return xml.empty() ? xml : fmt::format("    <properties>{}</properties>\n", xml);
}

}  // namespace

std::string to_junit(const TestSuite& suite) {
    std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
    xml += fmt::format("<testsuites{0}>\n  <testsuite{0}>\n", totals_of(suite));
    xml += properties_of(suite);
    const std::vector<std::string> names = unique_names(suite);
    for (std::size_t at = 0; at < names.size(); ++at) {
        const TestCase& test = suite.cases[at];
        xml += fmt::format(R"(    <testcase{} name="{}"{} time="{:.3f}")", attribute("classname", suite.name),
                           names[at], attribute("file", test.file), test.seconds);
        const std::string children = children_of(test);
        xml += children.empty() ? "/>\n" : ">\n" + children + "    </testcase>\n";
    }
    return xml + "  </testsuite>\n</testsuites>\n";
}

}  // namespace redoubt::report
