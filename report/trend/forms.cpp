#include "report/trend/forms.hpp"

#include <fmt/format.h>

#include "report/trend/writers.hpp"

namespace redoubt::report {

Result<Forms> reopen_trend(const StoredResult& stored) {
    const Node root = stored.root();
    REDOUBT_TRY_ASSIGN(Forms forms, untyped<describe_trend>(stored));
    forms.page = [](const ResultHeader& /*header*/) { return Page{"trend", "A trend of saved results."}; };
    forms.markdown = [root](const ResultHeader& /*header*/, std::size_t most) {
        return trend_markdown(root, most);
    };
    return forms;
}

}  // namespace redoubt::report
