/* The ways in which input can be damaged or too large, and the warnings that tell of them. */
#pragma once

#include <glib.h>

typedef enum
{
  MORAINE_DAMAGE_NONE,
  MORAINE_DAMAGE_CUT_SNAPSHOT,
  MORAINE_DAMAGE_BAD_SNAPSHOT,
  MORAINE_DAMAGE_CUT_TREE,
  MORAINE_DAMAGE_LOST_NODES,
  MORAINE_DAMAGE_BAD_NODE,
  MORAINE_DAMAGE_STRAY_NODE,
  MORAINE_DAMAGE_OVERFULL,

  /* From here on they are limits, past which a file is refused. */
  MORAINE_DAMAGE_LONG_LINE,
  MORAINE_DAMAGE_TOO_DEEP,
  MORAINE_DAMAGE_TOO_MANY_NODES,
  MORAINE_DAMAGE_TOO_MANY_SNAPSHOTS,
  MORAINE_DAMAGE_TOO_LARGE,
} MoraineDamage;

typedef struct
{
  guint64 line; /* in the file as the user has it; 0 if the warning is about no line */
  char *text;
  gboolean data_lost;
} MoraineWarning;

/* Sets @error to the damage, as found in the snapshot with the number @snapshot. */
void moraine_damage_set_error (MoraineDamage damage, guint64 snapshot, GError **error);

/* An array of MoraineWarning. */
GArray *moraine_warnings_new (void);

/* Takes @text. After a hundred warnings, one says that there are more. */
void moraine_warnings_add (GArray *warnings, guint64 line, gboolean data_lost, char *text);
void moraine_warnings_add_damage (GArray *warnings, guint64 line, MoraineDamage damage,
                                  guint64 snapshot);

/* "Line 12: …" */
char *moraine_warning_format (const MoraineWarning *warning);
