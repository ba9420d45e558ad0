/* A square is one unit. The board and its blocked squares are drawn once, and used for each. */
#include "call/picture.h"

enum { FREE, BLOCKED, GIVEN };
enum { MOST_ACROSS = 10, LEAST_PIXELS = 2, BOARD_PIXELS = 240, BYTES_PER_MARK = 64 };
enum { MAX_CROWNED_N = 100 }; /* Above, a square is too small to see, so a queen is a larger dot. */

static void draw_board(FILE *out, size_t n, const uint8_t *marks)
{
    fputs("<defs>\n", out);
    if (n <= MAX_CROWNED_N)
        fputs("<pattern id=\"squares\" width=\"2\" height=\"2\" patternUnits=\"userSpaceOnUse\">"
              "<path d=\"M0 0h2v2H0z\" fill=\"#f0dfc2\"/><path d=\"M1 0h1v1H0v1h1z\" "
              "fill=\"#b88a5e\"/></pattern>\n"
              "<path id=\"queen\" d=\"M.22 .72L.1 .26l.22 .2L.5 .14l.18 .32l.22-.2L.78 .72zM.22 "
              ".77h.56v.1H.22z\"/>\n"
              "<g id=\"given\"><path d=\"M0 0h1v1H0z\" fill=\"#5b3fb5\"/><use href=\"#queen\" "
              "fill=\"#fff\"/></g>\n",
              out);
    else
        fprintf(out,
                "<circle id=\"queen\" cx=\".5\" cy=\".5\" r=\"%.1f\"/>\n"
                "<g id=\"given\"><use href=\"#queen\" fill=\"#5b3fb5\"/></g>\n",
                0.3 + (double)n / 300);
    fprintf(out,
            "<g id=\"board\"><path d=\"M0 0h%zuv%zuH0z\" fill=\"%s\"/>"
            "<path id=\"blocked\" fill=\"#55505e\" d=\"",
            n, n, n <= MAX_CROWNED_N ? "url(#squares)" : "#f0dfc2");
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

static void draw_picture(FILE *out, const board_writer *w, const uint8_t *marks, const char *note)
{
    const size_t n = w->n, gap = n / 8 + 1, pitch = n + gap;
    size_t across = 1;
    while (across * across < w->boards && across < MOST_ACROSS)
        across++;
    const size_t down = w->boards ? (w->boards + across - 1) / across : 1,
                 width = across * pitch + gap, height = down * pitch + gap * (note ? 2 : 1),
                 pixels = BOARD_PIXELS / n > LEAST_PIXELS ? BOARD_PIXELS / n : LEAST_PIXELS;
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %zu %zu\" width=\"%zu\" "
            "height=\"%zu\" "
            "role=\"img\" fill=\"#221e2b\">\n<title>%zu board%s of %zu queens</title>\n",
            width, height, width * pixels, height * pixels, w->boards, w->boards == 1 ? "" : "s",
            n);
    draw_board(out, n, marks);
    fprintf(out, "<path d=\"M0 0h%zuv%zuH0z\" fill=\"#fff\"/>\n", width, height);
    for (size_t board = 0; board < across * down && (board < w->boards || !board); board++) {
        fprintf(out, "<g transform=\"translate(%zu %zu)\"><use href=\"#board\"/>",
                gap + board % across * pitch, gap + board / across * pitch);
        for (size_t row = 0; row < n && board < w->boards; row++) {
            size_t col = writer_column(w, board, row);
            fprintf(out, "<use href=\"#%s\" x=\"%zu\" y=\"%zu\"/>",
                    marks[row * n + col] == GIVEN ? "given" : "queen", col, row);
        }
        fputs("</g>\n", out);
    }
    if (note)
        fprintf(
            out,
            "<text x=\"%zu\" y=\"%zu\" font-family=\"sans-serif\" font-size=\"%.2f\">%s</text>\n",
            gap, height - gap, (double)n / 14, note);
    fputs("</svg>\n", out);
}

void reply_picture(call *c, const board_writer *boards, const nq_problem *problem, bool is_partial,
                   bool cacheable)
{
    const size_t n = boards->n;
    uint8_t *marks = call_alloc(c, n * n);
    if (!marks || !call_draw(c, BYTES_PER_MARK * (boards->boards * n + problem->blocked_count / 2)))
        return;
    for (size_t i = 0; i < problem->queen_count; i++)
        marks[problem->queens[i].row * n + problem->queens[i].col] = GIVEN;
    for (size_t i = 0; i < problem->blocked_count; i++)
        marks[problem->blocked[i].row * n + problem->blocked[i].col] = BLOCKED;
    char *text = NULL;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    if (out)
        draw_picture(out, boards, marks,
                     is_partial       ? "More boards may follow."
                     : boards->boards ? NULL
                                      : "No board.");
    reply_owned(&c->reply, "image/svg+xml", out ? finish_stream(out, &text) : NULL, cacheable);
}
