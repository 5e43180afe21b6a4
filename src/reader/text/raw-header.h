/* The "desc:" and "cmd:" of a raw profile, either of which may have several lines. */
#pragma once

#include "reader/text/assembler.h"
#include "reader/text/line-tidying.h"

typedef struct
{
  MoraineAssembler *assembler;
  guint64 command_line; /* where the last command began; 0 before the first */
  gboolean in_command;

  /*< private >*/
  GString *options;
  guint64 options_line;
  GString *command;
  gsize prefix; /* how much stood before "cmd:" */
} MoraineRawHeader;

void moraine_raw_header_init (MoraineRawHeader *self, MoraineAssembler *assembler);
void moraine_raw_header_clear (MoraineRawHeader *self);

gboolean moraine_raw_header_is_on (const MoraineLine *line);

/* Takes a line for which moraine_raw_header_is_on() holds. */
void moraine_raw_header_read (MoraineRawHeader *self, const MoraineLine *line);

/* A command runs on to the "time_unit:" line, and only then reaches the assembler. */
void moraine_raw_header_continue_command (MoraineRawHeader *self, const MoraineLine *line);
void moraine_raw_header_end_command (MoraineRawHeader *self);
