/* A figure that people read as one may be several tokens: 14,200 or 12:30:45 or 2024-05-01. */
#ifndef NQ_FIGURES_H
#define NQ_FIGURES_H

#include "read/line.h"

/* Makes one token of each such figure in the line. A number in groups of thousands gets its whole
 * value, and a time or a date becomes a FRACTION, which is no whole number. */
void nqi_join_figures(text_line *line, unsigned n);

#endif
