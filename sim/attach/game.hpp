#pragma once

#include <memory>

#include "sim/attach/adapter.hpp"
#include "sim/attach/game_files.hpp"

namespace redoubt::attach {

/// The files of an attached game, if it has any, and the code that plays them.
class AttachedGame final : public GameDefinition {
public:
    AttachedGame(std::shared_ptr<Adapter> code, GameFiles game_files, TickRate rate)
        : adapter(std::move(code)),
          content(std::make_shared<const GameFiles>(std::move(game_files))),
          rate_(rate) {}

    std::string_view rules() const override { return adapter->description().rules; }
    std::unique_ptr<Simulation> start(std::uint64_t seed) const override;
    Result<GameCommand> parse_command(Words words) const override;
    void write(json::Writer& out) const override;

    Result<> check_recordable() const override;
    bool equals(const GameDefinition& other) const override;
    std::vector<std::string_view> changed_parts(const GameDefinition& other) const override;
    Result<Probe> probe(std::string_view path) const override;
    TickRate tick_rate() const override { return rate_; }
    bool can_save() const override { return adapter->description().can.save; }
    std::unique_ptr<Simulation> load(const json::Cursor& in) const override;
    std::int64_t most_copies() const override;
    GameFacts facts() const override;
    std::vector<CommandHelp> commands() const override;
    bool has_events() const override { return adapter->description().can.events; }
    std::vector<GameFile> files() const override;
    std::string path_among_files() const override;

    const std::shared_ptr<Adapter> adapter;
    const std::shared_ptr<const GameFiles> content;

private:
    TickRate rate_;
};

}  // namespace redoubt::attach
