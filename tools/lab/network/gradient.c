// The gradient of model.py's loss over a batch. PyTorch's own is some ten times slower, since
// nearly all of the work is adding up a few short rows. WIDTH is defined by the caller.
#include <math.h>
#include <stdint.h>

enum { ROWS = 704, STAGES = 8, TERMS = 6, KING = 6, AHEAD = 8 };

typedef struct __attribute__((packed)) {
    uint64_t occupied;
    uint8_t men[16];
    int16_t score;
} Sample;

typedef struct {
    float rows[ROWS][WIDTH], biases[WIDTH], outputs[STAGES][2][WIDTH], terms[STAGES][TERMS];
} Weights;

// `row_of` is by man and square, from White's view.
static float learn(const Weights *restrict weights, Weights *restrict slopes, const Sample *sample,
                   const int16_t row_of[16][64]) {
    int squares[32], men[32], rows[2][32], kings[2], counts[16] = {0}, count = 0;
    for (uint64_t left = sample->occupied; left; left &= left - 1, count++) {
        squares[count] = __builtin_ctzll(left);
        men[count] = sample->men[count >> 1] >> 4 * (count & 1) & 15;
        counts[men[count]]++;
        if ((men[count] & 7) == KING) kings[men[count] >> 3] = squares[count];
    }
    int stage = (count - 1) >> 2;
    float units[2][WIDTH], material[TERMS] = {1}, score = 0;
    for (int view = 0; view < 2; view++) {
        int turn = 56 * view | (kings[view] & 4 ? 7 : 0);
        float sums[WIDTH];
        for (int unit = 0; unit < WIDTH; unit++) sums[unit] = weights->biases[unit];
        for (int at = 0; at < count; at++) {
            int row = rows[view][at] = row_of[men[at] ^ 8 * view][squares[at] ^ turn];
            for (int unit = 0; unit < WIDTH; unit++) sums[unit] += weights->rows[row][unit];
        }
        for (int unit = 0; unit < WIDTH; unit++) {
            float value = units[view][unit] = fminf(fmaxf(sums[unit], 0), CEILING);
            score += value * value * weights->outputs[stage][view][unit];
        }
    }
    for (int kind = 1; kind < TERMS; kind++) material[kind] = counts[kind] - counts[kind + 8];
    for (int kind = 0; kind < TERMS; kind++) score += material[kind] * weights->terms[stage][kind];

    float wanted = sample->score / SCALE, chance = 1 / (1 + expf(-score));
    float miss = chance - 1 / (1 + expf(-wanted));
    float slope = 2 * (miss * chance * (1 - chance) + PLAIN_SHARE * (score - wanted));
    for (int kind = 0; kind < TERMS; kind++) slopes->terms[stage][kind] += slope * material[kind];
    for (int view = 0; view < 2; view++) {
        float back[WIDTH];
        for (int unit = 0; unit < WIDTH; unit++) {
            float value = units[view][unit], output = weights->outputs[stage][view][unit];
            slopes->outputs[stage][view][unit] += slope * value * value;
            back[unit] = value < CEILING ? 2 * slope * value * output : 0;
            slopes->biases[unit] += back[unit];
        }
        for (int at = 0; at < count; at++)
            for (int unit = 0; unit < WIDTH; unit++) slopes->rows[rows[view][at]][unit] += back[unit];
    }
    return miss * miss + PLAIN_SHARE * (score - wanted) * (score - wanted);
}

// Adds to `slopes`, and returns the summed loss.
double gradient(const Weights *weights, Weights *slopes, const Sample *samples,
                const int64_t *chosen, int count, const int16_t row_of[16][64]) {
    double loss = 0;
    for (int at = 0; at < count; at++) {
        const Sample *soon = &samples[chosen[(at + AHEAD) % count]];
        __builtin_prefetch(&soon->occupied);
        __builtin_prefetch(&soon->score);
        loss += learn(weights, slopes, &samples[chosen[at]], row_of);
    }
    return loss;
}
