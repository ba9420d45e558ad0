/* This OpenCL kernel counts half boards by backtracking. The CPU lists and matches them instead,
 * and the two share only the plan, so each checks the other. count/colours/colours.c explains half
 * boards, and layout.h defines the structs.
 *
 * How it works. A work-group takes a job from the queue. The job fixes the dark rows and the even
 * dark columns, which leaves the odd dark columns free. The group goes through one colour and then
 * the other, in "rounds" of two phases:
 *
 *   1. The threads try a range of the permutations of the job's even columns, as placements on the
 *      quarter with even columns. Those without a clash go into a list in local memory.
 *   2. The threads take placements from that list. Under each, a thread backtracks through the
 *      quarter with odd columns. Every way to fill that quarter is a half board.
 *
 * The colour with fewer queens goes first, and counts its half boards in a histogram, with an entry
 * for each set of odd dark columns. The entries are then multiplied by their weights. Each half
 * board of the second colour adds the entry of its own set to its thread's sum. After each round
 * the threads add their sums to the job's result. The host gets each job's result apart, so that it
 * can check any one of them.
 *
 * A launch ends after a budget of steps. Each group saves its progress and its histogram, and the
 * next launch resumes from there, so a job may be of any length.
 *
 * Every loop ends by its condition, and only the kernel function itself has barriers. Some
 * compilers need both to be right, and NVIDIA's needs the first to keep a warp's threads together.
 *
 * Some drivers silently end a loop that runs long. So the threads count what they have done, and
 * the kernel reports to the host where those counts fall short. */

enum {
    /* To share the work evenly, the search under a placement is split into stripes. Stripe i puts
     * the first queen in column i, i + 4, i + 8 or i + 12. */
    STRIPES = 4,
    PERMUTATIONS_PER_THREAD = 1024, /* This limit keeps a round short. */
    ROUND_STEPS = 32,               /* The barriers and the histogram cost about this many steps. */
};

/* This is one thread's view of its work-group's local memory. */
typedef struct {
    __local gpu_progress *progress;
    __local uint32_t *histogram, *list;
    /* This thread's stack has its words `threads` apart, so that neighbouring threads use different
     * banks of the local memory. */
    __local uint32_t *stack;
    uint32_t id, threads;
} group;

typedef struct {
    uint64_t low, high;
} wide;

static inline uint32_t digit_of(uint64_t digits, uint32_t index)
{
    return (uint32_t)(digits >> 4 * index) & 15;
}

static inline uint32_t factorial(uint32_t count)
{
    uint32_t permutations = 1;
    for (; count > 1; count--)
        permutations *= count;
    return permutations;
}

/* Lists the permutations of this round that have no clash. A permutation's number has a digit for
 * each row, which picks one of the columns that are left. Take the columns {1, 4, 6}, and the
 * number 5 = 2 + 1 * 3. Its digit 2 picks column 6, its digit 1 picks column 4 from {1, 4}, and
 * column 1 is left for the last row. */
static inline void list_placements(group g, gpu_quarter q, uint32_t columns, uint32_t room)
{
    /* `all` and `left` hold columns as hexadecimal digits, so {1, 4, 6} is 0x641. */
    uint64_t all = 0;
    for (uint32_t col = 16; col--;)
        all = columns >> col & 1 ? all << 4 | col : all;
    const uint32_t end = min(g.progress->first + g.progress->width, factorial(q.row_count));
    uint32_t tried = 0;
    for (uint32_t permutation = g.progress->first + g.id; permutation < end;
         permutation += g.threads) {
        uint64_t left = all;
        uint32_t sums = 0, differences = 0, clash = 0;
        for (uint32_t row = 0, rest = permutation; row < q.row_count && !clash; row++) {
            uint32_t pick = rest % (q.row_count - row);
            uint32_t shift = digit_of(q.rows, row);
            uint32_t queen = 1U << digit_of(left, pick);
            uint64_t before = ((uint64_t)1 << 4 * pick) - 1;
            rest /= q.row_count - row;
            /* This removes the digit that was picked. */
            left = (left & before) | (left >> 4 & ~before);
            clash = queen & (sums >> shift | differences >> (q.mirror - shift));
            sums |= queen << shift;
            differences |= queen << (q.mirror - shift);
        }
        uint32_t index = clash ? room : atomic_inc(&g.progress->listed);
        if (index < room) {
            g.list[LISTED_WORDS * index] = sums;
            g.list[LISTED_WORDS * index + 1] = differences;
        }
        tried++;
    }
    atomic_add(&g.progress->tried, tried);
}

/* Records a half board whose set of odd columns has this index. The sets that symmetry leaves to
 * other pairs have indexes from `sets` on, and are ignored. */
static inline void add_half_board(group g, uint32_t index, uint32_t sets, uint32_t colour,
                                  wide *sum)
{
    if (index < sets && colour == 0) {
        atomic_inc(&g.histogram[index]);
    } else if (index < sets) {
        uint32_t entry = g.histogram[index];
        sum->low += entry;
        sum->high += sum->low < entry; /* This is the carry. */
    }
}

/* Adds a thread's sum to its group's result. OpenCL's atomics have 32 bits, so the sum goes in word
 * by word, and the thread whose addition overflows a word carries into the next. */
static inline void add_to_result(__local gpu_result *result, wide sum)
{
    const uint32_t words[RESULT_WORDS] = {(uint32_t)sum.low, (uint32_t)(sum.low >> 32),
                                          (uint32_t)sum.high};
    uint64_t carry = 0;
    for (uint32_t i = 0; i < RESULT_WORDS; i++) {
        const uint64_t addend = words[i] + carry;
        const uint32_t before = addend ? atomic_add(&result->words[i], (uint32_t)addend) : 0;
        carry = (before + addend) >> 32;
    }
}

/* Takes stripes of the listed placements until none is left, and backtracks through the quarter `q`
 * under each. Returns the number of steps that this thread took. Each thread takes exactly one
 * stripe beyond the last, which is how it learns that none is left.
 *
 * This is one flat loop that tries one queen in each step, so threads at different depths still run
 * the same instructions. `untried` holds the squares left to try in the current row. A row is
 * pushed on the stack only if it has more squares to try. */
static inline uint32_t search(group g, gpu_quarter q, __global const uint16_t *set_indexes,
                              uint32_t sets)
{
    const uint32_t colour = g.progress->colour, items = STRIPES * g.progress->listed;
    __local uint32_t *top = g.stack;
    uint32_t untried = 0, columns = 0, sums = 0, differences = 0, steps = 0;
    wide sum = {0, 0};
    for (bool has_work = true; has_work; steps++) {
        if (!untried && top != g.stack) {
            top -= FRAME_WORDS * g.threads;
            untried = top[0] >> 16;
            columns = top[0] & 0xffff;
            sums = top[g.threads];
            differences = top[2 * g.threads];
        } else if (!untried) {
            uint32_t item = atomic_inc(&g.progress->taken);
            uint32_t shift = digit_of(q.rows, 0);
            has_work = item < items;
            /* A thread without work goes through this last step with no squares to try. */
            uint32_t placement = has_work ? item / STRIPES : 0;
            columns = 0;
            sums = g.list[placement * LISTED_WORDS];
            differences = g.list[placement * LISTED_WORDS + 1];
            untried = q.columns & 0x1111U << item % STRIPES &
                      ~(sums >> shift | differences >> (q.mirror - shift));
            /* If this quarter has no rows, the listed placement is a half board already. */
            if (has_work && !q.row_count && item % STRIPES == 0)
                add_half_board(g, set_indexes[q.flip], sets, colour, &sum);
            untried = has_work && q.row_count ? untried : 0;
        }
        const uint32_t queen = untried & -untried; /* This is the lowest square, or 0. */
        const uint32_t row = popcount(columns);
        const uint32_t shift = digit_of(q.rows, row), next_shift = digit_of(q.rows, row + 1);
        const uint32_t next_columns = columns | queen;
        const uint32_t next_sums = sums | queen << shift;
        const uint32_t next_differences = differences | queen << (q.mirror - shift);
        const uint32_t next_untried = q.columns & ~(next_columns | next_sums >> next_shift |
                                                    next_differences >> (q.mirror - next_shift));
        untried ^= queen;
        if (queen && row + 1 == q.row_count) {
            add_half_board(g, set_indexes[next_columns ^ q.flip], sets, colour, &sum);
        } else if (queen && next_untried) {
            if (untried) {
                top[0] = untried << 16 | columns;
                top[g.threads] = sums;
                top[2 * g.threads] = differences;
                top += FRAME_WORDS * g.threads;
            }
            untried = next_untried;
            columns = next_columns;
            sums = next_sums;
            differences = next_differences;
        }
    }
    add_to_result(&g.progress->result, sum);
    return steps;
}

/* Returns whether the threads tried all of the round's permutations, and searched to the end. */
static inline bool is_round_whole(__local const gpu_progress *p, uint32_t permutations,
                                  uint32_t room, uint32_t threads)
{
    const bool has_overflowed = p->listed > room;
    return p->tried == min(p->width, permutations - p->first) &&
           (has_overflowed || p->taken == STRIPES * p->listed + threads);
}

/* Moves on to the next range of permutations, the next colour, or the end of the job. A round whose
 * list overflowed has searched nothing, and is tried again at half the width. If the list was under
 * a quarter full, the next round is twice as wide. */
static inline void end_round(__local gpu_progress *p, uint32_t permutations, uint32_t room,
                             uint32_t threads)
{
    p->is_fresh = false;
    if (p->listed > room) {
        p->width = (min(p->width, permutations - p->first) + 1) / 2;
        return;
    }
    p->first += p->width;
    if (4 * p->listed < room)
        p->width = min(2 * p->width, PERMUTATIONS_PER_THREAD * threads);
    if (p->first >= permutations) {
        p->first = p->width = 0;
        p->colour = !p->colour;
        p->has_job = p->colour; /* After the second colour, the job is done. */
    }
}

/* Takes a new job if the group needs one, and decides whether this launch runs another round. A
 * width of 0 marks a colour that has not begun. */
static inline void plan_round(__local gpu_progress *p, __global gpu_queue *queue, gpu_launch launch,
                              uint32_t steps)
{
    if (!p->has_job && steps < launch.steps) {
        p->job = atomic_inc(&queue->next_job);
        p->has_job = p->job < launch.jobs;
        for (uint32_t i = 0; i < RESULT_WORDS; i++)
            p->result.words[i] = 0;
    }
    p->is_fresh = p->is_fresh || !p->width;
    p->width = p->width ? p->width : 8 * launch.list_room;
    p->tried = p->listed = p->taken = 0;
    p->has_round = p->has_job && steps < launch.steps;
    if (!p->has_round)
        atomic_inc(&queue->ended_groups);
}

/* A group's local memory holds its progress, its histogram, its list, and then its stacks. The
 * first two are kept in `saved` between launches. */
__kernel void count_half_boards(__global const gpu_pair *pairs, __global const gpu_job *jobs,
                                __global const uint16_t *set_indexes, __global gpu_queue *queue,
                                __global uint32_t *saved, __global gpu_result *results,
                                gpu_launch launch, __local uint32_t *memory)
{
    const uint32_t saved_words = PROGRESS_WORDS + launch.max_sets;
    const uint32_t id = get_local_id(0), threads = get_local_size(0);
    const group g = {(__local gpu_progress *)memory,
                     memory + PROGRESS_WORDS,
                     memory + saved_words,
                     memory + saved_words + LISTED_WORDS * launch.list_room + id,
                     id,
                     threads};
    __local gpu_progress *p = g.progress;
    uint32_t steps = 0;
    saved += get_group_id(0) * saved_words;
    for (uint32_t i = id; i < saved_words; i += threads)
        memory[i] = launch.resumes ? saved[i] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id == 0)
        plan_round(p, queue, launch, steps);
    barrier(CLK_LOCAL_MEM_FENCE);

    while (p->has_round) {
        const gpu_job job = jobs[p->job];
        __global const gpu_pair *pair = &pairs[job.pair];
        const gpu_quarter listed = pair->quarters[p->colour][0];
        /* The first colour starts by clearing the histogram, and the second by weighing it. */
        for (uint32_t i = id; p->is_fresh && i < pair->sets; i += threads)
            g.histogram[i] *=
                p->colour ? (i < pair->sets_below ? job.weight_below : job.weight) : 0;
        list_placements(g, listed, job.set ^ listed.flip, launch.list_room);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (p->listed <= launch.list_room)
            steps += search(g, pair->quarters[p->colour][1], set_indexes, pair->sets);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id == 0) {
            const uint32_t permutations = factorial(listed.row_count);
            if (!is_round_whole(p, permutations, launch.list_room, threads))
                atomic_inc(&queue->cut_rounds);
            results[p->job] = p->result;
            /* Trying one permutation costs about four steps. */
            steps += ROUND_STEPS + 4 * p->tried / threads;
            end_round(p, permutations, launch.list_room, threads);
            plan_round(p, queue, launch, steps);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    for (uint32_t i = id; i < saved_words; i += threads)
        saved[i] = memory[i];
    if (id == 0 && p->has_job)
        atomic_inc(&queue->busy_groups);
}
