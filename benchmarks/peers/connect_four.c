/* Random games of Connect Four, on an array of cells. */

#define SEATS 2
#include "playouts.h"

enum { COLUMNS = 7, ROWS = 6, CONNECT = 4, AXES = 4 };

/* The way from a square to the edge: how many steps, and the first two squares, if it has them. */
typedef struct {
    int8_t room, near, far;
} Ray;

static Ray rays[COLUMNS * ROWS][AXES][2];

static inline int least(int one, int other) { return one < other ? one : other; }

static Ray ray(int x, int y, int dx, int dy) {
    int start = y * COLUMNS + x, stride = dy * COLUMNS + dx, room = 0;
    for (x += dx, y += dy; 0 <= x && x < COLUMNS && 0 <= y && y < ROWS; x += dx, y += dy) room++;
    return (Ray){room, start + stride * least(room, 1), start + stride * least(room, 2)};
}

static void set_up(void) {
    static const int steps[AXES][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
    for (int square = 0; square < COLUMNS * ROWS; square++)
        for (int axis = 0; axis < AXES; axis++) {
            int x = square % COLUMNS, y = square / COLUMNS, dx = steps[axis][0], dy = steps[axis][1];
            rays[square][axis][0] = ray(x, y, dx, dy);
            rays[square][axis][1] = ray(x, y, -dx, -dy);
        }
}

/* Most runs are short and their ends cannot be predicted, so two steps are taken without a branch. */
static inline int run(const int8_t *cells, int8_t disc, Ray ray) {
    int near = cells[ray.near] == disc, far = cells[ray.far] == disc;
    int length = least(ray.room, near + (near & far));
    if (least(length, ray.room - 1) == 2)
        while (length < ray.room && cells[ray.near + length * (ray.far - ray.near)] == disc) length++;
    return length;
}

static inline int longest_line(const int8_t *cells, int square) {
    int longest = 0;
    for (int axis = 0; axis < AXES; axis++) {
        const Ray *ways = rays[square][axis];
        int length = 1 + run(cells, cells[square], ways[0]) + run(cells, cells[square], ways[1]);
        longest = length > longest ? length : longest;
    }
    return longest;
}

/* A few blind draws, and then one among the columns that have room. */
static inline int draw(Luck *luck, const int8_t *heights) {
    for (int tries = (COLUMNS + 3) / 4; tries; tries--) {
        int column = below(luck, COLUMNS);
        if (heights[column] < ROWS) return column;
    }
    uint32_t open = 0;
    for (int column = 0; column < COLUMNS; column++) open |= (heights[column] < ROWS) << column;
    return any_bit(luck, open);
}

static inline bool is_full(const int8_t *heights) {
    for (int column = 0; column < COLUMNS; column++)
        if (heights[column] < ROWS) return false;
    return true;
}

static Result play(uint64_t key_low, uint64_t key_high, Luck luck) {
    (void)key_low, (void)key_high;
    int8_t cells[COLUMNS * ROWS] = {0}, heights[COLUMNS] = {0};
    for (int moves = 1, player = 0;; moves++, player ^= 1) {
        int column = draw(&luck, heights), square = heights[column]++ * COLUMNS + column;
        cells[square] = player + 1;
        if (longest_line(cells, square) >= CONNECT) return (Result){player, moves};
        if (is_full(heights)) return (Result){NOBODY, moves};
    }
}
