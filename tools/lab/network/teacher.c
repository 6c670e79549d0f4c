// Works out Stockfish 15.1's network from the file that its `export_net` writes. Asking
// Stockfish itself, a position at a time, is some hundred times slower.
#include <stdint.h>
#include <string.h>

enum { UNITS = 1024, HALF = UNITS / 2, INPUTS = 32 * 704, STACKS = 8, KING = 6 };

typedef struct {
    int32_t first_bias[16], second_bias[32], last_bias;
    int16_t first[16][UNITS], second[32][32], last[32];
} Stack;

// The sums for the board that was last seen with one king on one square.
typedef struct {
    uint8_t spots[64];
    int32_t direct[STACKS];
    int16_t units[UNITS];
} View;

// teacher.py fills this in. It starts with every view's board empty.
typedef struct {
    int16_t bias[UNITS], rows[INPUTS][UNITS];
    int32_t direct[INPUTS][STACKS];
    Stack stacks[STACKS];
    View views[2][64];
} Teacher;

static int clamp(int value) { return value < 0 ? 0 : value > 127 ? 127 : value; }

static void count(const Teacher *teacher, View *view, int input, int16_t sign) {
    const int16_t *restrict row = teacher->rows[input];
    int16_t *restrict units = view->units;
    for (int unit = 0; unit < UNITS; unit++) units[unit] += sign * row[unit];
    for (int at = 0; at < STACKS; at++) view->direct[at] += sign * teacher->direct[input][at];
}

static int row_of(int spot, int colour) {
    int kind = spot & 7;
    return 64 * (kind == KING ? 10 : 2 * (kind - 1) + ((spot >> 3 & 1) != colour));
}

static const View *view_of(Teacher *teacher, const uint8_t *spots, int colour) {
    int king = (const uint8_t *)memchr(spots, 16 | colour << 3 | KING, 64) - spots;
    int turn = 56 * colour ^ (king & 4 ? 0 : 7);
    int zone = 704 * (4 * (7 - ((king ^ turn) >> 3)) + 7 - ((king ^ turn) & 7));
    View *view = &teacher->views[colour][king];
    for (int square = 0; square < 64; square++) {
        int before = view->spots[square], after = spots[square], input = zone + (square ^ turn);
        if (before == after) continue;
        if (before) count(teacher, view, input + row_of(before, colour), -1);
        if (after) count(teacher, view, input + row_of(after, colour), 1);
        view->spots[square] = after;
    }
    return view;
}

static int dot(const int16_t *weights, const int16_t *values, int length) {
    int total = 0;
    for (int at = 0; at < length; at++) total += weights[at] * values[at];
    return total;
}

// The score for the side to move, in Stockfish's own units.
int teach(Teacher *teacher, const uint8_t *spots, int colour) {
    const View *views[2] = {view_of(teacher, spots, colour), view_of(teacher, spots, !colour)};
    int men = 0;
    for (int square = 0; square < 64; square++) men += spots[square] != 0;
    int chosen = (men - 1) / 4;
    const Stack *stack = &teacher->stacks[chosen];
    int16_t products[UNITS], hidden[32] = {0}, last[32];
    for (int side = 0; side < 2; side++) {
        const int16_t *units = views[side]->units, *bias = teacher->bias;
        for (int at = 0; at < HALF; at++) {
            int16_t one = units[at] + bias[at], other = units[at + HALF] + bias[at + HALF];
            products[side * HALF + at] = (uint16_t)(clamp(one) * clamp(other)) >> 7;
        }
    }
    int64_t sum = 0;
    for (int at = 0; at < 16; at++) {
        sum = stack->first_bias[at] + dot(stack->first[at], products, UNITS);
        if (at == 15) break;  // the last one skips the other layers
        hidden[at] = clamp(sum * sum >> 19);
        hidden[15 + at] = clamp(sum >> 6);
    }
    for (int at = 0; at < 32; at++)
        last[at] = clamp((stack->second_bias[at] + dot(stack->second[at], hidden, 32)) >> 6);
    int layered = stack->last_bias + dot(stack->last, last, 32) + sum * 9600 / (127 * 64);
    return ((views[0]->direct[chosen] - views[1]->direct[chosen]) / 2 + layered) / 16;
}
