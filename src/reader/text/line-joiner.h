/* Mends what mail and terminals do to long lines: it joins a node that was wrapped, and notices one
 * whose name was chopped. */
#pragma once

#include "reader/text/line.h"

typedef struct
{
  /* The first line at which a name may not be as Massif wrote it; or 0. */
  guint64 doubtful_line;

  /*< private >*/
  GString *joined;
  GString *scratch;
  gsize width;         /* of the longest line so far */
  guint64 guess_line;  /* where a line was first taken to be broken within a word */
  guint64 chopped_end; /* the last bytes of such a line; one name of the full width may be chance */
  gboolean keeps_words; /* some line was broken between words, at less than the full width */
} MoraineLineJoiner;

void moraine_line_joiner_init (MoraineLineJoiner *self);
void moraine_line_joiner_clear (MoraineLineJoiner *self);

/* Whether @line is too short to have been broken, or ends as a frame does. Takes little time. */
gboolean moraine_line_joiner_can_skip (MoraineLineJoiner *self, const MoraineLine *line);

/* Replaces @line, which @input has just given and remembers, by the whole of it. */
void moraine_line_joiner_mend (MoraineLineJoiner *self, MoraineLineReader *input, gboolean is_html,
                               MoraineLine *line);
