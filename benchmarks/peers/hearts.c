/* Random deals of Hearts, with arrays of cards for the deck, the hands and the piles. */

#define SEATS 4
#include "playouts.h"

enum { CLUBS, DIAMONDS, SPADES, HEARTS };
enum { CARDS = 52, FULL_HAND = 13, PASSED = 3, ALL_POINTS = 26, QUEEN = 12 };

typedef struct {
    int8_t suit, rank, points, unused;
} Card;

typedef struct {
    int count;
    Card cards[CARDS];
} Zone;

/* One stream of Threefry-2x64-20, used sixteen bits at a time. */
typedef struct {
    uint64_t key_low, key_high, stream, drawn, block[2];
} Chance;

static Zone new_deck;

static void set_up(void) {
    for (int suit = CLUBS; suit <= HEARTS; suit++)
        for (int rank = 2; rank < 2 + FULL_HAND; rank++) {
            int points = suit == SPADES && rank == QUEEN ? 13 : suit == HEARTS;
            new_deck.cards[new_deck.count++] = (Card){suit, rank, points, 0};
        }
}

static void encrypt(Chance *chance) {
    static const int turns[8] = {16, 42, 12, 31, 16, 32, 24, 21};
    uint64_t keys[3] = {chance->key_low, chance->key_high, 0x1BD11BDAA9FC1A22u};
    keys[2] ^= keys[0] ^ keys[1];
    uint64_t first = chance->stream + keys[0], second = chance->drawn + keys[1];
#pragma GCC unroll 20
    for (int round = 0; round < 20; round++) {
        first += second;
        second = (second << turns[round % 8] | second >> (64 - turns[round % 8])) ^ first;
        if (round % 4 == 3) {
            int group = round / 4 + 1;
            first += keys[group % 3];
            second += keys[(group + 1) % 3] + group;
        }
    }
    chance->block[0] = first, chance->block[1] = second;
}

static inline int chance_below(Chance *chance, uint32_t count) {
    for (;;) {
        int eighth = chance->drawn & 7;
        if (!eighth) encrypt(chance);
        chance->drawn++;
        uint32_t product = (chance->block[eighth / 4] >> 16 * (eighth % 4) & 0xFFFF) * count;
        if ((product & 0xFFFF) >= count || (product & 0xFFFF) >= 0x10000 % count) return product >> 16;
    }
}

static inline void add(Zone *zone, Card card) { zone->cards[zone->count++] = card; }

/* The other cards keep their order. */
static inline Card take(Zone *zone, int place) {
    Card lifted = zone->cards[--zone->count];
    for (int above = zone->count - 1; above >= place; above--) {
        Card next = zone->cards[above];
        zone->cards[above] = lifted;
        lifted = next;
    }
    return lifted;
}

static inline void take_all(Zone *zone, Zone *from) {
    for (int place = 0; place < from->count; place++) add(zone, from->cards[place]);
    from->count = 0;
}

static void deal(Zone *hands, Chance *chance) {
    Zone deck = new_deck;
    for (int last = CARDS - 1; last > 0; last--) {
        int other = chance_below(chance, last + 1);
        Card card = deck.cards[last];
        deck.cards[last] = deck.cards[other], deck.cards[other] = card;
    }
    for (int round = 0; round < FULL_HAND; round++)
        for (int seat = 0; seat < SEATS; seat++) add(&hands[seat], deck.cards[--deck.count]);
}

static void exchange(Zone *hands, int direction, Luck *luck) {
    Zone passed[SEATS];
    for (int seat = 0; seat < SEATS; seat++) passed[seat].count = 0;
    for (int round = 0; round < PASSED; round++)
        for (int seat = 0; seat < SEATS; seat++)
            add(&passed[seat], take(&hands[seat], below(luck, hands[seat].count)));
    for (int seat = 0; seat < SEATS; seat++) take_all(&hands[(seat + direction) % SEATS], &passed[seat]);
}

static inline bool is_two_of_clubs(Card card) { return (card.suit == CLUBS) & (card.rank == 2); }

static int first_leader(const Zone *hands) {
    for (int seat = 0;; seat++)
        for (int place = 0; place < FULL_HAND; place++)
            if (is_two_of_clubs(hands[seat].cards[place])) return seat;
}

/* Any card of the highest priority: they are gathered in a mask. */
static inline int choose(const Zone *hand, const Zone *trick, int tricks, bool is_broken, Luck *luck) {
    uint32_t best = 0, harmless = 0, all = (1u << hand->count) - 1;
    if (trick->count) {
        int led = trick->cards[0].suit;
        for (int place = 0; place < hand->count; place++) best |= (hand->cards[place].suit == led) << place;
        for (int place = 0; !tricks && place < hand->count; place++)
            harmless |= !hand->cards[place].points << place;
    } else if (!tricks) {
        for (int place = 0; place < hand->count; place++) best |= is_two_of_clubs(hand->cards[place]) << place;
    } else if (!is_broken) {
        for (int place = 0; place < hand->count; place++) best |= (hand->cards[place].suit != HEARTS) << place;
    }
    return any_bit(luck, best ? best : harmless ? harmless : all);
}

static int winner_of(const int *points) {
    int winner = 0, ties = 0;
    for (int seat = 0; seat < SEATS; seat++)
        if (points[seat] == ALL_POINTS) return seat;
    for (int seat = 1; seat < SEATS; seat++) {
        ties = points[seat] < points[winner] ? 0 : ties + (points[seat] == points[winner]);
        winner = points[seat] < points[winner] ? seat : winner;
    }
    return ties ? NOBODY : winner;
}

static Result play(uint64_t key_low, uint64_t key_high, Luck luck) {
    Zone hands[SEATS], taken[SEATS], trick;
    int points[SEATS] = {0};
    for (int seat = 0; seat < SEATS; seat++) hands[seat].count = taken[seat].count = trick.count = 0;
    deal(hands, &(Chance){key_low, key_high, .stream = 0});
    int direction = chance_below(&(Chance){key_low, key_high, .stream = 1}, SEATS);
    if (direction) exchange(hands, direction, &luck);
    bool is_broken = false;
    for (int tricks = 0, leader = first_leader(hands); tricks < FULL_HAND; tricks++) {
        for (int turn = 0; turn < SEATS; turn++) {
            Zone *hand = &hands[(leader + turn) % SEATS];
            Card card = take(hand, choose(hand, &trick, tricks, is_broken, &luck));
            add(&trick, card);
            is_broken |= card.points > 0;
        }
        int highest = 0, best_rank = 0, worth = 0;
        for (int place = 0; place < SEATS; place++) {
            Card card = trick.cards[place];
            int rank = card.suit == trick.cards[0].suit ? card.rank : 0;
            highest = rank > best_rank ? place : highest;
            best_rank = rank > best_rank ? rank : best_rank;
            worth += card.points;
        }
        leader = (leader + highest) % SEATS;
        points[leader] += worth;
        take_all(&taken[leader], &trick);
    }
    return (Result){winner_of(points), CARDS + (direction ? PASSED * SEATS : 0)};
}
