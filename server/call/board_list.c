/* A list in JSON or text is left to call/writer.c, which writes it as the client reads. Only an SVG
 * picture is drawn here, with the boards side by side in rows. A square measures one unit. The
 * empty board, with its blocked squares, is defined once, and each board uses that definition. */
#include "call/board_list.h"

enum { FREE, BLOCKED, GIVEN };

enum {
    MAX_ACROSS = 10,    /* A row of the picture has at most this many boards. */
    BOARD_PIXELS = 240, /* A board is about this large, unless that makes its squares too small. */
    MIN_SQUARE_PIXELS = 2,
    MAX_CROWNED_N = 100, /* Above this size a square is too small to see, so a queen is a dot. */
    BYTES_PER_MARK = 64, /* The budget allows this much text for a queen or two blocked squares. */
};

typedef struct {
    const board_writer *boards;
    const uint8_t *marks; /* Each square, row by row, is FREE, BLOCKED or GIVEN. */
    const char *caption;  /* This may be NULL. */
} picture;

/* Defines the shapes "queen", "given" (a queen of the problem) and "board". */
static void define_shapes(FILE *out, size_t n, const uint8_t *marks)
{
    if (n <= MAX_CROWNED_N)
        fputs("<defs>\n"
              "<pattern id=\"squares\" width=\"2\" height=\"2\" patternUnits=\"userSpaceOnUse\">"
              "<path d=\"M0 0h2v2H0z\" fill=\"#f0dfc2\"/>"
              "<path d=\"M1 0h1v1H0v1h1z\" fill=\"#b88a5e\"/></pattern>\n"
              "<path id=\"queen\" d=\"M.22 .72L.1 .26l.22 .2L.5 .14l.18 .32l.22-.2L.78 .72z"
              "M.22 .77h.56v.1H.22z\"/>\n"
              "<g id=\"given\"><path d=\"M0 0h1v1H0z\" fill=\"#5b3fb5\"/>"
              "<use href=\"#queen\" fill=\"#fff\"/></g>\n",
              out);
    else /* The dot grows with n, so that it stays visible. */
        fprintf(out,
                "<defs>\n<circle id=\"queen\" cx=\".5\" cy=\".5\" r=\"%.1f\"/>\n"
                "<g id=\"given\"><use href=\"#queen\" fill=\"#5b3fb5\"/></g>\n",
                0.3 + (double)n / 300);
    fprintf(out,
            "<g id=\"board\"><path d=\"M0 0h%zuv%zuH0z\" fill=\"%s\"/>"
            "<path id=\"blocked\" fill=\"#55505e\" d=\"",
            n, n, n <= MAX_CROWNED_N ? "url(#squares)" : "#f0dfc2");
    /* Each run of blocked squares in a row is one rectangle, which is drawn where the run ends. */
    for (size_t row = 0; row < n; row++) {
        for (size_t col = 0, run = 0; col <= n; col++) {
            bool is_blocked = col < n && marks[row * n + col] == BLOCKED;
            if (run && !is_blocked)
                fprintf(out, "M%zu %zuh-%zuv1h%zuz", col, row, run, run);
            run = is_blocked ? run + 1 : 0;
        }
    }
    fputs("\"/></g>\n</defs>\n", out);
}

static void draw_picture(FILE *out, const void *subject)
{
    const picture *p = subject;
    const size_t n = p->boards->n, count = p->boards->boards;
    const size_t drawn = count ? count : 1; /* With no board to show, an empty one is drawn. */
    size_t across = 1;
    while (across * across < drawn && across < MAX_ACROSS)
        across++;
    const size_t down = (drawn + across - 1) / across, gap = n / 8 + 1, pitch = n + gap;
    const size_t width = across * pitch + gap, height = down * pitch + gap * (p->caption ? 2 : 1);
    const size_t scale =
        BOARD_PIXELS / n > MIN_SQUARE_PIXELS ? BOARD_PIXELS / n : MIN_SQUARE_PIXELS;
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %zu %zu\" "
            "width=\"%zu\" height=\"%zu\" role=\"img\" fill=\"#221e2b\">\n"
            "<title>%zu board%s of %zu queens</title>\n",
            width, height, width * scale, height * scale, count, count == 1 ? "" : "s", n);
    define_shapes(out, n, p->marks);
    fprintf(out, "<path d=\"M0 0h%zuv%zuH0z\" fill=\"#fff\"/>\n", width, height);
    for (size_t board = 0; board < drawn; board++) {
        fprintf(out, "<g transform=\"translate(%zu %zu)\"><use href=\"#board\"/>",
                gap + board % across * pitch, gap + board / across * pitch);
        for (size_t row = 0; row < n && count > 0; row++) {
            size_t col = writer_column(p->boards, board, row);
            fprintf(out, "<use href=\"#%s\" x=\"%zu\" y=\"%zu\"/>",
                    p->marks[row * n + col] == GIVEN ? "given" : "queen", col, row);
        }
        fputs("</g>\n", out);
    }
    if (p->caption)
        fprintf(out,
                "<text x=\"%zu\" y=\"%zu\" font-family=\"sans-serif\" "
                "font-size=\"%.2f\">%s</text>\n",
                gap, height - gap, (double)n / 14, p->caption);
    fputs("</svg>\n", out);
}

static void answer_with_picture(call *c, const board_list *list)
{
    const board_writer *boards = &list->boards;
    const nq_problem *problem = list->problem;
    const size_t n = boards->n;
    uint8_t *marks = call_alloc(c, n * n);
    if (!marks ||
        !call_reserve(c, BYTES_PER_MARK * (boards->boards * n + problem->blocked_count / 2)))
        return;
    for (size_t i = 0; i < problem->queen_count; i++)
        marks[problem->queens[i].row * n + problem->queens[i].col] = GIVEN;
    for (size_t i = 0; i < problem->blocked_count; i++)
        marks[problem->blocked[i].row * n + problem->blocked[i].col] = BLOCKED;
    const char *caption = boards->boards ? NULL : "No board.";
    const picture p = {boards, marks, list->is_partial ? "More boards may follow." : caption};
    reply_owned(&c->reply, "image/svg+xml", print_to_string(draw_picture, &p), list->cacheable);
}

bool answer_with_boards(call *c, board_list list)
{
    if (list.boards.format == FORMAT_SVG)
        answer_with_picture(c, &list);
    else
        reply_boards(&c->reply, list.boards, list.digest, list.cacheable);
    if (!c->reply.code)
        reply_header(&c->reply, "Solve-Count", "%zu", list.boards.boards);
    return !c->reply.code;
}
