#include "report/batch/text.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "report/batch/digest.hpp"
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

std::string describe_others(std::span<const Node> others) {
    if (others.empty()) return {};
    std::string files;
    for (const Node other : others.first(std::min(others.size(), kMostOthers)))
        files += (files.empty() ? "" : ", ") + other["file"].text();
    if (others.size() > kMostOthers) files += fmt::format(" and {} more", others.size() - kMostOthers);
    return fmt::format("  also:  {}\n", files);
}

std::string describe_group(const FailureGroup& group, Colours colours) {
    const Node example = group.example;
    return fmt::format("{}: {}\n  {}\n{}  rerun: {}\n{}\n",
                       styled(fmt::format("{} x {}", group.count(), describe_kind(example)), kRed, colours),
                       example["file"].text(), describe_failure(example),
                       describe_evidence(example["failure"], kMostEvidence), example["rerun"].text(),
                       describe_others(group.others));
}

std::string describe_groups(std::span<const FailureGroup> groups, Colours colours) {
    const std::size_t shown = std::min(groups.size(), kMostGroups);
    std::string text;
    for (const FailureGroup& group : groups.first(shown)) text += describe_group(group, colours);
    if (shown == groups.size()) return text;
    std::int64_t failures = 0;
    for (const FailureGroup& group : groups.subspan(shown)) failures += group.count();
    return text + fmt::format("and {} of {}; -o FILE.html and --json have them all\n\n",
                              counted(failures, "more failure"),
                              counted(std::ssize(groups.subspan(shown)), "other cause"));
}

std::string describe_listing(const Listing& listing, Colours colours) {
    std::string text = styled(listing.title, kBold, colours) + '\n';
    for (const auto& [file, remark] : listing.items)
        text += fmt::format("  {}{}{}\n", file, remark.empty() ? "" : ": ", remark);
    if (listing.left_out > 0) text += fmt::format("  and {} more\n", listing.left_out);
    return text + '\n';
}

}  // namespace

std::string describe_batch(Node batch, Colours colours) {
    std::string text = describe_groups(failure_groups(batch, Novelty::fresh), colours);
    for (const Listing& listing : listings_of(batch, kMostListed)) text += describe_listing(listing, colours);
    text += fmt::format("{}: {}\n", styled(verdict_of(batch), batch["ok"] ? kGreen : kRed, colours),
                        describe_counts(batch));
    for (const std::string& line : describe_effort(batch)) text += line + '\n';
    return text;
}

}  // namespace redoubt::report
