/* What was wrong with a file that could still be read. */
#pragma once

#include "reader/damage.h"

typedef struct
{
  guint64 line; /* in the file as the user has it; 0 if the warning is about no line */
  char *text;
  gboolean data_lost;
} MoraineWarning;

/* An array of MoraineWarning. */
GArray *moraine_warnings_new (void);

/* Takes @text. After a hundred warnings, one says that there are more. */
void moraine_warnings_add (GArray *warnings, guint64 line, gboolean data_lost, char *text);
void moraine_warnings_add_damage (GArray *warnings, guint64 line, MoraineDamage damage,
                                  guint64 snapshot);

/* "Line 12: …" */
char *moraine_warning_format (const MoraineWarning *warning);
