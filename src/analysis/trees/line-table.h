/* The bytes of each source line in one snapshot, or in a comparison of two. A byte counts once for
 * a line, however often recursion puts the line on its path. A table never changes. */
#pragma once

#include "analysis/trees/call-graph.h"

typedef struct
{
  guint32 function; /* in the table's strings, as is `file` */
  guint32 file;
  guint32 label;
  guint line; /* 0 for a whole function, whose lines in two runs cannot be paired */
  gboolean is_foreign;
  guint64 own[MORAINE_N_SIDES];       /* bytes whose owner is at this line */
  guint64 inclusive[MORAINE_N_SIDES]; /* bytes that have it on their path */
} MoraineSourceLine;

typedef struct
{
  MoraineStrings *strings;
  GArray *lines; /* with the most own bytes first */
  gboolean is_comparison;
} MoraineLineTable;

typedef enum
{
  MORAINE_LINES_OF_FUNCTIONS, /* a line with two functions on it is there twice */
  MORAINE_LINES_OF_FILES,
} MoraineLineKind;

/* Of @spec only the rules and the search count. @baseline may be NULL. If it is another run, whose
 * lines may have moved, they are matched within each function. */
MoraineLineTable *moraine_line_table_new (const MoraineTreeSpec *spec, MoraineLineKind kind,
                                          const MoraineMoment *moment,
                                          const MoraineMoment *baseline, GCancellable *cancellable,
                                          GError **error);
void moraine_line_table_free (MoraineLineTable *self);

static inline MoraineSourceLine *
moraine_line_table_get (const MoraineLineTable *self, guint position)
{
  return &g_array_index (self->lines, MoraineSourceLine, position);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MoraineLineTable, moraine_line_table_free)
