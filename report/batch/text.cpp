#include "core/io/text.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "report/batch/wording.hpp"
#include "report/play_text.hpp"
#include "sim/interface/wording.hpp"

namespace redoubt::report {
namespace {

constexpr std::size_t kMostGroups = 20;
constexpr std::size_t kMostEvidence = 4;
constexpr std::size_t kMostOthers = 3;
constexpr std::size_t kMostListed = 10;

constexpr std::string_view kBold = "1";
constexpr std::string_view kRed = "1;31";
constexpr std::string_view kGreen = "1;32";

std::string styled(std::string_view text, std::string_view style, Colours colours) {
    return colours == Colours::on ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : std::string(text);
}

std::string describe_others(const BatchResult& batch, std::span<const std::size_t> others) {
    if (others.empty()) return {};
    std::string files;
    for (const std::size_t row : others.first(std::min(others.size(), kMostOthers)))
        files += (files.empty() ? "" : ", ") + printable(batch.rows[row].replay.file);
    if (others.size() > kMostOthers) files += fmt::format(" and {} more", others.size() - kMostOthers);
    return fmt::format("  also:  {}\n", files);
}

std::string describe_group(const BatchResult& batch, const FailureGroup& group, Colours colours) {
    const BatchRow& example = batch.rows[group.example_row];
    return fmt::format("{}: {}\n  {}\n{}  rerun: {}\n{}\n",
                       styled(fmt::format("{} x {}", group.count, describe_kind(example)), kRed, colours),
                       printable(group.example), describe_failure(example.failure()),
                       describe_evidence(example.failure(), kMostEvidence), printable(group.rerun),
                       describe_others(batch, group.other_rows));
}

std::string describe_groups(const BatchResult& batch, Colours colours) {
    const std::vector<FailureGroup> groups = new_failure_groups(batch);
    const std::size_t shown = std::min(groups.size(), kMostGroups);
    std::string text;
    for (const FailureGroup& group : std::span(groups).first(shown))
        text += describe_group(batch, group, colours);
    const std::span<const FailureGroup> rest = std::span(groups).subspan(shown);
    if (rest.empty()) return text;
    std::int64_t failures = 0;
    for (const FailureGroup& group : rest) failures += group.count;
    return text + fmt::format("and {} of {}; -o FILE.html and --json have them all\n\n",
                              counted(failures, "more failure"), counted(std::ssize(rest), "other cause"));
}

std::string describe_list(const ReplayList& list, Colours colours) {
    std::string text = styled(list.title, kBold, colours) + '\n';
    for (const auto& [file, remark] : list.items)
        text += fmt::format("  {}{}{}\n", file, remark.empty() ? "" : ": ", remark);
    if (list.left_out > 0) text += fmt::format("  and {} more\n", list.left_out);
    return text + '\n';
}

}  // namespace

std::string batch_text(const BatchResult& batch, const ResultHeader& /*header*/, Colours colours) {
    std::string text = describe_groups(batch, colours);
    for (const ReplayList& list : replay_lists(batch, kMostListed)) text += describe_list(list, colours);
    text += fmt::format("{}: {}\n", styled(verdict_word(batch), batch.is_ok() ? kGreen : kRed, colours),
                        describe_counts(batch));
    for (const std::string& line : describe_effort(batch)) text += line + '\n';
    return text;
}

}  // namespace redoubt::report
