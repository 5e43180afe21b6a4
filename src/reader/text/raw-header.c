#include "reader/text/raw-header.h"

#include <string.h>

#include "model/limits.h"

#define OPTIONS_KEY "desc:"
#define COMMAND_KEY "cmd:"

void
moraine_raw_header_init (MoraineRawHeader *self, MoraineAssembler *assembler)
{
  *self = (MoraineRawHeader){ .assembler = assembler,
                              .options = g_string_new (NULL),
                              .command = g_string_new (NULL) };
}

void
moraine_raw_header_clear (MoraineRawHeader *self)
{
  g_string_free (self->options, TRUE);
  g_string_free (self->command, TRUE);
}

gboolean
moraine_raw_header_is_on (const MoraineLine *line)
{
  return moraine_line_find (line, OPTIONS_KEY) != NULL ||
         moraine_line_find (line, COMMAND_KEY) != NULL;
}

static void
read_options (MoraineRawHeader *self, const MoraineLine *line, const char *options)
{
  if (self->options_line > 0 && self->options_line + 1 == line->number)
    g_string_append_c (self->options, '\n');
  else
    g_string_truncate (self->options, 0);

  if (self->options->len < MORAINE_MAX_LINE)
    g_string_append_len (self->options, options, line->end - options);
  self->options_line = line->number;
  moraine_assembler_set_options (self->assembler, self->options->str, self->options->len,
                                 line->number);
}

static void
begin_command (MoraineRawHeader *self, const MoraineLine *line, const char *command)
{
  const char *key = memmem (line->text, line->end - line->text, COMMAND_KEY, strlen (COMMAND_KEY));

  g_string_append_len (g_string_truncate (self->command, 0), command, line->end - command);
  self->command_line = line->number;
  self->prefix = key - line->text;
  self->in_command = TRUE;
}

void
moraine_raw_header_read (MoraineRawHeader *self, const MoraineLine *line)
{
  const char *options = moraine_line_find (line, OPTIONS_KEY);
  const char *command = moraine_line_find (line, COMMAND_KEY);

  if (command == NULL || (options != NULL && options < command))
    read_options (self, line, options);
  else
    begin_command (self, line, command);
}

void
moraine_raw_header_continue_command (MoraineRawHeader *self, const MoraineLine *line)
{
  const char *text = line->text + MIN (self->prefix, (gsize) (line->end - line->text));
  const char *p = text;

  /* What pasting put between the command's lines has no letter. */
  while (p < line->end && (*p == ' ' || *p == '|' || g_ascii_isdigit (*p)))
    p++;
  if (p < line->end && self->command->len < MORAINE_MAX_LINE)
    g_string_append_len (g_string_append_c (self->command, '\n'), text, line->end - text);
}

void
moraine_raw_header_end_command (MoraineRawHeader *self)
{
  if (self->in_command)
    moraine_assembler_set_command (self->assembler, self->command->str, self->command->len,
                                   self->command_line);
  self->in_command = FALSE;
}
