/* Attaches the game to Redoubt as a shared library. redoubt/simulation.h describes each function. */
#include <redoubt/simulation.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "game.h"

static void write_event(void* context, const char* type, int target, double x, int y) {
    redoubt_writer* out = context;
    out->begin_object(out, NULL);
    out->string(out, "type", type);
    out->integer(out, "target", target);
    out->number(out, "x", x);
    out->integer(out, "y", y);
    out->end(out);
}

static void* create(uint64_t seed, const char* path, redoubt_writer* out) {
    (void)path; /* This game reads no files. */
    Game* game = calloc(1, sizeof *game);
    if (game)
        game_start(game, seed);
    else
        out->error(out, "out of memory");
    return game;
}

static const char* apply(void* world, const char* command, redoubt_writer* events) {
    const Listener listener = {write_event, events};
    int x = 0;
    int y = 0;
    int id = 0;
    char kind[8];
    char extra = 0;
    if (sscanf(command, "build %9d %9d %7s %c", &x, &y, kind, &extra) == 3) {
        if (strcmp(kind, "fire") == 0) return game_build(world, x, y, FIRE, listener);
        if (strcmp(kind, "ice") == 0) return game_build(world, x, y, ICE, listener);
    }
    if (sscanf(command, "sell %9d %c", &id, &extra) == 1) return game_sell(world, id, listener);
    return "expected 'build X Y fire|ice' or 'sell ID'";
}

static redoubt_outcome step(void* world, redoubt_writer* events) {
    game_step(world, (Listener){write_event, events});
    if (game_is_lost(world)) return REDOUBT_LOST;
    return game_is_won(world) ? REDOUBT_WON : REDOUBT_RUNNING;
}

/* Leaves the entity's object open for its other fields. */
static void begin_entity(redoubt_writer* out, int id, const char* kind, double x, int y) {
    out->begin_object(out, NULL);
    out->integer(out, "id", id);
    out->string(out, "kind", kind);
    out->number(out, "x", x);
    out->integer(out, "y", y);
}

static void state(void* world, redoubt_writer* out) {
    const Game* game = world;
    out->unsigned_integer(out, "random", game->random);
    out->integer(out, "ticks", game->ticks);
    out->integer(out, "gold", game->gold);
    out->integer(out, "lives", game->lives);
    out->integer(out, "spawned", game->spawned);
    out->integer(out, "next_spawn", game->next_spawn);
    out->integer(out, "next_id", game->next_id);
    out->begin_array(out, "creeps");
    for (const Creep* creep = game->creeps; creep < game->creeps + game->creep_count; creep++) {
        begin_entity(out, creep->id, creep->kind == TROLL ? "troll" : "rat", creep->x, creep->y);
        out->integer(out, "hp", creep->hp);
        out->integer(out, "chill", creep->chill);
        out->end(out);
    }
    out->end(out);
    out->begin_array(out, "towers");
    for (const Tower* tower = game->towers; tower < game->towers + game->tower_count; tower++) {
        begin_entity(out, tower->id, tower->kind == ICE ? "ice" : "fire", tower->x, tower->y);
        out->integer(out, "reload", tower->reload);
        out->end(out);
    }
    out->end(out);
}

/* The functions from here on are optional. A Game holds no pointers, so its bytes are all that it takes. */
static void save(void* world, redoubt_writer* out) { out->bytes(out, NULL, world, sizeof(Game)); }

static void load(void* world, const void* data, size_t size, redoubt_writer* out) {
    Game* game = world;
    if (size == sizeof *game) memcpy(game, data, size);
    /* A saved game may come from a stranger, so its counts are not taken on trust. */
    if (size != sizeof *game || game->creep_count > CREEPS || game->tower_count > MAX_TOWERS)
        out->error(out, "the saved game is damaged");
}

static void check(void* world, redoubt_writer* out) {
    const Game* game = world;
    for (const Creep* creep = game->creeps; creep < game->creeps + game->creep_count; creep++) {
        if (creep->hp > 0) continue;
        char message[64];
        snprintf(message, sizeof message, "creep %d is dead but still walks", creep->id);
        out->string(out, NULL, message);
    }
    if (game->gold < 0) out->string(out, NULL, "gold is negative");
}

/* A bot only reads the game. To roll the game's generator here would change the play. */
static void bot(void* world, const char* name, uint64_t seed, redoubt_writer* out) {
    const Game* game = world;
    if (game->gold < TOWER_COST) return;
    const bool is_builder = strcmp(name, "builder") == 0;
    const unsigned built = game->tower_count;
    const unsigned spot = (unsigned)((seed % 60 + game->random) % 60);
    const unsigned x = is_builder ? 6 + built / 2 : 1 + spot % 15;
    const unsigned y = is_builder ? 3 + built % 2 * 2 : 1 + spot / 15 * 2;
    char command[64];
    snprintf(command, sizeof command, "build %u %u %s", x, y, built % 5 == 4 ? "ice" : "fire");
    out->string(out, NULL, command);
}

const redoubt_simulation* redoubt_simulation_entry(void) {
    static const char* const bots[] = {"builder", "careless", NULL};
    static const redoubt_simulation lanes = {
        .version = REDOUBT_SIMULATION_VERSION,
        .name = "lanes",
        .rules = "lanes-1",
        .create = create,
        .apply = apply,
        .step = step,
        .state = state,

        .can = REDOUBT_CAN_REUSE | REDOUBT_CAN_EVENTS,
        .tick_rate = 30,
        .width = WIDTH,
        .height = HEIGHT,
        .commands =
            "[{\"name\":\"build\",\"args\":[{\"int\":[1,15]},{\"int\":[1,7]},{\"one_of\":[\"fire\",\"ice\"]}]"
            "},"
            " {\"name\":\"sell\",\"args\":[{\"id\":\"towers\"}]}]",
        .bots = bots,
        .bot_every = 15,
        .destroy = free,
        .save = save,
        .load = load,
        .check = check,
        .bot = bot,
    };
    return &lanes;
}
