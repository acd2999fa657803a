/* What the games in C share: the players' generator, and a main that times and tallies.
   A game defines SEATS before including this, and play() after. */

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define GOLDEN 0x9E3779B97F4A7C15u
#define NOBODY (-1)

typedef struct {
    int winner, moves;
} Result;

/* A linear congruential generator, of which only the top bits are used. */
typedef struct {
    uint64_t state;
} Luck;

static inline uint64_t scramble(uint64_t value) {
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9u;
    value = (value ^ value >> 27) * 0x94D049BB133111EBu;
    return value ^ value >> 31;
}

static inline uint64_t step(Luck *luck) {
    uint64_t state = luck->state;
    luck->state = state * 0xD1342543DE82EF95u + 1;
    return state;
}

/* Uniform, by Lemire's method. */
static inline int below(Luck *luck, uint32_t count) {
    for (;;) {
        uint64_t product = (step(luck) >> 32) * count;
        if ((uint32_t)product >= count || (uint32_t)product >= -count % count) return product >> 32;
    }
}

/* The place of one of a mask's bits, each as likely. */
static inline int any_bit(Luck *luck, uint32_t mask) {
    for (int skipped = below(luck, __builtin_popcount(mask)); skipped; skipped--) mask &= mask - 1;
    return __builtin_ctz(mask);
}

static void set_up(void);
static Result play(uint64_t key_low, uint64_t key_high, Luck luck);

static double seconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec + now.tv_nsec / 1e9;
}

int main(int count, char **arguments) {
    if (count != 3) {
        fprintf(stderr, "Usage: %s GAMES SEED\n", arguments[0]);
        return 2;
    }
    uint64_t games = strtoull(arguments[1], NULL, 10), seed = strtoull(arguments[2], NULL, 10);
    uint64_t moves = 0, squares = 0, wins[SEATS + 1] = {0};
    set_up();
    double processor = seconds(CLOCK_PROCESS_CPUTIME_ID), clock = seconds(CLOCK_MONOTONIC);
    for (uint64_t number = 0; number < games; number++) {
        Luck luck = {scramble(number * GOLDEN + seed)};
        Result result = play(number, seed, luck);
        moves += result.moves;
        squares += result.moves * result.moves;
        wins[result.winner - NOBODY]++;
    }
    processor = seconds(CLOCK_PROCESS_CPUTIME_ID) - processor;
    clock = seconds(CLOCK_MONOTONIC) - clock;
    printf("%.9f %.9f %" PRIu64 " %" PRIu64, processor, clock, moves, squares);
    for (int seat = 0; seat < SEATS; seat++) printf(" %" PRIu64, wins[seat - NOBODY]);
    puts("");
    return 0;
}
