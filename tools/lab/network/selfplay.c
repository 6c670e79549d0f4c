// The kernel plays itself, and the quiet positions that its searches pass through are labelled.
// This follows the translated kernel and teacher.c in one translation unit.

enum {
    NODES_A_MOVE = 50,
    NODES_A_SAMPLE = 6,      // on average
    RANDOM_IN_100 = 2,       // moves
    LOPSIDED = 400,          // centipawns; half of such positions are kept
    DECIDED = 500,           // centipawns, for so many plies running, end a game
    DECIDED_PLIES = 8,
    STALE_PLIES = 30,        // on the fifty-move clock end one too
    UNITS_A_CENTIPAWN = 3,   // Stockfish's, which keeps about the scale that it reports
    SEEN = 1 << 16,          // positions that are remembered, so as not to be kept twice
    WIDEST = 16383,
};

// A position, turned so that White is to move. samples.py has the same layout.
typedef struct __attribute__((packed)) {
    uint64_t occupied;
    uint8_t men[16];  // four bits each, lowest square first
    int16_t score;
} Sample;

static int roll(uint64_t *dice, int sides) {
    *dice = *dice * 6364136223846793005u + 1442695040888963407u;
    return (*dice >> 32) * sides >> 32;
}

static int32_t seen[SEEN];

static bool is_new(Position *position) {
    int32_t *slot = &seen[position->key_ % SEEN], before = *slot;
    return (*slot = position->lock_) != before;
}

// No capture or promotion gains material.
static bool is_quiet(Position *position) {
    uint16_t moves[512];
    if (position__in_check(position)) return false;
    for (int count = movegen__generate(position, moves, 0, 1); count--;) {
        int promotes = moves[count] >> 12 != 0;
        if (exchange__exchange(position, moves[count]) + promotes > 0) return false;
    }
    return true;
}

static int label(Teacher *teacher, Position *position) {
    return teach(teacher, position->spots_, position->side_ >> 3 & 1) / UNITS_A_CENTIPAWN;
}

static Sample packed(Position *position, int score) {
    Sample sample = {.score = score};
    int colour = position->side_ & 8, count = 0;
    for (int square = 0; square < 64; square++) {
        int spot = position->spots_[square ^ 7 * colour];
        if (!spot) continue;
        sample.occupied |= 1ull << square;
        sample.men[count >> 1] |= ((spot ^ colour) & 15) << 4 * (count & 1);
        count++;
    }
    return sample;
}

// Searches `game`, adds samples from `out` until `end`, and returns the next free one.
static Sample *search(State *state, Position *game, Teacher *teacher, uint64_t *dice,
                      Sample *out, Sample *end) {
    Position *position = &state->position_;
    *position = *game;
    state->age_ = (state->age_ + 1) & 3;
    state->phase_ = 0;
    search__prepare(state);
    for (int nodes = 0, depth = 0; (nodes < NODES_A_MOVE || !state->root_move_) && depth < 12;) {
        if (!state->phase_) search__begin(state, -WIDEST, WIDEST, ++depth);
        int slice = NODES_A_SAMPLE / 2 + roll(dice, NODES_A_SAMPLE);
        nodes += slice - search__run(state, slice);
        if (out == end || !is_new(position) || !is_quiet(position)) continue;
        int score = label(teacher, position);
        if (py_abs(score) < LOPSIDED || roll(dice, 2)) *out++ = packed(position, score);
    }
    return out;
}

void play(State *state, Position *start, Teacher *teacher, uint64_t dice, Sample *out, int count) {
    memset(seen, 0, sizeof seen);
    for (Sample *end = out + count; out != end;) {
        Position game = *start;
        uint16_t moves[512];
        int random_plies = 2 + roll(&dice, 5), decided = 0, legal;
        while (out != end && decided < DECIDED_PLIES && game.clock_ < STALE_PLIES &&
               game.men_ > 3 && position__recurrences(&game, 80) < 2 &&
               (legal = makemove__list_legal(&game, moves, 64))) {
            int move = moves[roll(&dice, legal)];
            // A random move that plainly drops a piece would only cut the game short.
            bool wild = game.ply_ < random_plies || roll(&dice, 100) < RANDOM_IN_100;
            if (!wild || exchange__exchange(&game, move) < -2) {
                out = search(state, &game, teacher, &dice, out, end);
                move = state->root_move_;
                decided = py_abs(state->root_score_) > DECIDED ? decided + 1 : 0;
            }
            makemove__make(&game, move);
        }
    }
}
