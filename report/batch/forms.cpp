#include "report/batch/forms.hpp"

#include <fmt/format.h>

#include "report/batch/github.hpp"
#include "report/batch/junit.hpp"
#include "report/batch/markdown.hpp"
#include "report/batch/text.hpp"

namespace redoubt::report {

Result<Forms> reopen_batch(const StoredResult& stored) {
    const Node root = stored.root();
    Forms forms;
    forms.text = [root](const ResultHeader& /*header*/, Colours colours) {
        return describe_batch(root, colours);
    };
    forms.page = [root](const ResultHeader& header) {
        std::string_view word = header.ok ? "Passed" : "Failed";
        if (root["interrupted"]) word = "Interrupted";
        return Page{"batch", fmt::format("{}: {} of {} replays passed.", word, root["passed"].integer(),
                                         root["total"].integer())};
    };
    forms.markdown = [root](const ResultHeader& /*header*/, std::size_t most) {
        return batch_markdown(root, most);
    };
    forms.tests_with_pictures = [root](const ResultHeader& /*header*/, const SavePicture& save) {
        return batch_tests(root, save);
    };
    forms.github_annotations = [root] { return github_annotations(root); };
    return forms;
}

}  // namespace redoubt::report
