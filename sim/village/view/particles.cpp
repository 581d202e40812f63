#include "data/embedded.hpp"
#include "sim/village/view/skin.hpp"

namespace redoubt {
namespace {

/// Takes every number of the tables in the order of the file. A list begins with its length.
void for_each_number(ParticleTables& tables, auto&& visit) {
    const auto visit_length = [&](auto& list) {
        auto length = static_cast<std::uint16_t>(list.size());
        visit(length);
        list.resize(length);
    };
    for (ParticleTable* table : {&tables.explosion, &tables.death, &tables.heal, &tables.fire}) {
        visit(table->size.raw);
        visit(table->reach.raw);
        visit_length(table->variants);
        for (Burst& burst : table->variants) {
            visit_length(burst);
            for (std::vector<Particle>& frame : burst) {
                visit_length(frame);
                for (Particle& p : frame) {
                    for (std::int16_t* place : {&p.x, &p.y, &p.z}) visit(*place);
                    for (std::uint8_t* level : {&p.r, &p.g, &p.b, &p.life}) visit(*level);
                }
            }
        }
    }
}

}  // namespace

ParticleTables own_particles() {
    std::string_view rest = embedded_bytes(embedded_particles(), "baked.bin");
    ParticleTables tables;
    for_each_number(tables, [&]<class Number>(Number& number) {
        REDOUBT_ASSERT(rest.size() >= sizeof number);
        std::uint64_t bits = 0;
        for (const char byte : rest.substr(0, sizeof number))
            bits = bits << 8 | static_cast<std::uint8_t>(byte);
        number = static_cast<Number>(bits);
        rest.remove_prefix(sizeof number);
    });
    return tables;
}

std::string to_stored(ParticleTables tables) {
    std::string bytes;
    for_each_number(tables, [&](auto number) {
        for (int shift = sizeof number * 8 - 8; shift >= 0; shift -= 8)
            bytes += static_cast<char>(number >> shift);
    });
    return bytes;
}

}  // namespace redoubt
