/* Lanes, a small tower-defense game. It reads no clock and keeps no global, so a seed decides a play. */
#ifndef LANES_GAME_H
#define LANES_GAME_H

#include <stdbool.h>
#include <stdint.h>

/* Creeps walk along the rows 2, 4 and 6. Towers stand on the odd rows, which have 60 places. */
#define WIDTH 16
#define HEIGHT 8
#define MAX_TOWERS 60
#define CREEPS 30
#define TOWER_COST 20

enum { RAT, TROLL };
enum { FIRE, ICE };

typedef struct {
    int id, kind;
    double x;
    int y, hp;
    int chill; /* How many more ticks it walks at half speed. */
} Creep;

typedef struct {
    int id, kind, x, y, reload;
} Tower;

typedef struct {
    uint64_t random;
    int ticks, gold, lives, spawned, next_spawn, next_id;
    unsigned creep_count, tower_count;
    Creep creeps[CREEPS];
    Tower towers[MAX_TOWERS];
} Game;

/* Is told what happens, and to whom. */
typedef struct {
    void (*tell)(void* context, const char* type, int target, double x, int y);
    void* context;
} Listener;

void game_start(Game* game, uint64_t seed);
void game_step(Game* game, Listener listener);
bool game_is_lost(const Game* game);
bool game_is_won(const Game* game);

/* Each returns why it cannot be done, or NULL. */
const char* game_build(Game* game, int x, int y, int kind, Listener listener);
const char* game_sell(Game* game, int id, Listener listener);

#endif
