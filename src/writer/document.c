#include "writer/document.h"

#include <glib/gi18n.h>
#include <string.h>

#define TIME_KEY "\"time\":"

gboolean
moraine_document_is_for_people (const MoraineDocument *self)
{
  return self->format == MORAINE_FORMAT_TEXT || self->format == MORAINE_FORMAT_MARKDOWN;
}

static void
append_markdown (GString *out, const char *text)
{
  for (; *text != '\0'; text++)
    {
      if (strchr ("\\`*_[]<>|&~#!@$", *text) != NULL)
        g_string_append_c (out, '\\');
      g_string_append_c (out, *text);
    }
}

/* A code span is closed by as many backticks as opened it, so it opens with more than it holds. */
static void
append_markdown_code (MoraineOutput *output, const char *text)
{
  gsize fence = 1;

  for (const char *p = text; (p = strchr (p, '`')) != NULL; p++)
    fence = MAX (fence, strspn (p, "`") + 1);
  moraine_output_repeat (output, '`', fence);
  moraine_output_repeat (output, ' ', fence > 1);
  for (; *text != '\0'; text++)
    {
      moraine_output_repeat (output, '\\', *text == '|');
      g_string_append_c (output->text, *text);
    }
  moraine_output_repeat (output, ' ', fence > 1);
  moraine_output_repeat (output, '`', fence);
}

void
moraine_document_say (MoraineDocument *self, const char *text)
{
  if (self->format == MORAINE_FORMAT_TEXT)
    {
      moraine_output_line (self->output, "%s", text);
    }
  else if (self->format == MORAINE_FORMAT_MARKDOWN)
    {
      append_markdown (self->output->text, text);
      moraine_output_line (self->output, "\n");
    }
}

void
moraine_document_heading (MoraineDocument *self, const char *text)
{
  if (moraine_document_is_for_people (self))
    g_string_append (self->output->text, self->format == MORAINE_FORMAT_TEXT ? "\n" : "#### ");
  moraine_document_say (self, text);
}

static JsonNode *
make_json_cell (MoraineCellType type, MoraineCell cell, MoraineTimeUnit unit)
{
  JsonNode *node = json_node_alloc ();

  if (type >= MORAINE_CELL_TEXT)
    return json_node_init_string (node, cell.text);
  if (type == MORAINE_CELL_FLAG)
    return json_node_init_boolean (node, cell.number != 0);
  if (type == MORAINE_CELL_TIME && unit == MORAINE_TIME_SECONDS)
    return json_node_init_double (node, (double) cell.number / moraine_time_ticks_per_unit (unit));
  return json_node_init_int (node, cell.number);
}

JsonNode *
moraine_json_row (const MoraineSheet *table, const MoraineCell *cells)
{
  g_autoptr (JsonObject) object = json_object_new ();

  for (guint i = 0; i < table->n_columns; i++)
    if (table->columns[i].key != NULL)
      json_object_set_member (object, table->columns[i].key,
                              make_json_cell (table->columns[i].type, cells[i], table->unit));
  return json_node_init_object (json_node_alloc (), object);
}

void
moraine_document_list (MoraineDocument *self, const char *key, const char *heading,
                       const char *const *texts)
{
  g_autoptr (JsonArray) array = json_array_new ();

  if (*texts != NULL)
    moraine_document_heading (self, heading);
  for (; *texts != NULL; texts++)
    {
      json_array_add_string_element (array, *texts);
      moraine_document_say (self, *texts);
    }
  moraine_document_field (self, key, json_node_init_array (json_node_alloc (), array));
}

/* JSON-GLib writes a fraction with 17 digits, of which the last are noise. */
static void
append_json (MoraineDocument *self, JsonNode *node)
{
  g_autofree char *text = json_to_string (node, FALSE);
  char *time = strstr (text, TIME_KEY);
  char figure[G_ASCII_DTOSTR_BUF_SIZE];
  char *rest;

  time = time != NULL ? time + strlen (TIME_KEY) : NULL;
  if (time == NULL || time[strspn (time, "0123456789")] != '.')
    {
      g_string_append (self->output->text, text);
      return;
    }
  g_ascii_formatd (figure, sizeof figure, "%.15g", g_ascii_strtod (time, &rest));
  g_string_append_printf (self->output->text, "%.*s%s%s%s", (int) (time - text), text, figure,
                          strpbrk (figure, ".e") == NULL ? ".0" : "", rest);
}

static void
begin_field (MoraineDocument *self, const char *key)
{
  moraine_output_line (self->output, self->has_fields ? "," : "{");
  g_string_append_printf (self->output->text, "  \"%s\": ", key);
  self->has_fields = TRUE;
}

void
moraine_document_field (MoraineDocument *self, const char *key, JsonNode *node)
{
  if (self->format == MORAINE_FORMAT_JSON)
    {
      begin_field (self, key);
      append_json (self, node);
    }
  json_node_unref (node);
}

static void
begin_array (MoraineDocument *self, const char *key)
{
  begin_field (self, key);
  g_string_append_c (self->output->text, '[');
  self->has_elements = FALSE;
}

void
moraine_document_element (MoraineDocument *self, JsonNode *node)
{
  moraine_output_repeat (self->output, ',', self->has_elements);
  moraine_output_end_line (self->output);
  moraine_output_repeat (self->output, ' ', 4);
  append_json (self, node);
  json_node_unref (node);
  self->has_elements = TRUE;
}

static void
end_array (MoraineDocument *self)
{
  g_string_append (self->output->text, self->has_elements ? "\n  ]" : "]");
}

void
moraine_document_finish (MoraineDocument *self)
{
  if (self->has_fields)
    moraine_output_line (self->output, "\n}");
}

static char *
format_for_csv (MoraineCellType type, MoraineCell cell, MoraineTimeUnit unit)
{
  char figure[G_ASCII_DTOSTR_BUF_SIZE];
  GString *text;

  if (type == MORAINE_CELL_FLAG)
    return g_strdup (cell.number != 0 ? "true" : "false");
  if (type == MORAINE_CELL_TIME && unit == MORAINE_TIME_SECONDS)
    return g_strdup (g_ascii_formatd (figure, sizeof figure, "%.15g",
                                      (double) cell.number / moraine_time_ticks_per_unit (unit)));
  if (type < MORAINE_CELL_TEXT)
    return g_strdup_printf ("%" G_GINT64_FORMAT, cell.number);

  text = g_string_new (cell.text);
  /* A spreadsheet would run these as formulas. */
  if (strspn (cell.text, "=+-@") > 0)
    g_string_prepend_c (text, '\'');
  if (strpbrk (cell.text, "\",;\n") != NULL)
    {
      g_string_replace (text, "\"", "\"\"", 0);
      g_string_append_c (g_string_prepend_c (text, '"'), '"');
    }
  return g_string_free (text, FALSE);
}

static char *
format_for_people (MoraineCellType type, MoraineCell cell, MoraineTimeUnit unit)
{
  if (cell.text != NULL)
    return g_strdup (cell.text);
  if (type == MORAINE_CELL_BYTES)
    return moraine_format_bytes (cell.number);
  if (type == MORAINE_CELL_CHANGE)
    return moraine_format_change_exact (cell.number);
  if (type == MORAINE_CELL_TIME)
    return moraine_format_time_in_unit (unit, cell.number);
  if (type == MORAINE_CELL_FLAG)
    return g_strdup (cell.number != 0 ? _ ("yes") : _ ("no"));
  return g_strdup_printf ("%" G_GINT64_FORMAT, cell.number);
}

static void
append_cell (MoraineDocument *self, const MoraineColumn *column, MoraineCellType type,
             MoraineCell cell, gboolean is_first)
{
  MoraineOutput *output = self->output;
  g_autofree char *text =
      (self->format == MORAINE_FORMAT_CSV ? format_for_csv : format_for_people) (type, cell,
                                                                                 self->table->unit);

  if (self->format == MORAINE_FORMAT_CSV)
    {
      moraine_output_repeat (output, ',', !is_first);
      g_string_append (output->text, text);
    }
  else if (self->format == MORAINE_FORMAT_MARKDOWN)
    {
      g_string_append (output->text, is_first ? "| " : " ");
      if (type == MORAINE_CELL_NAME && *text != '\0')
        append_markdown_code (output, text);
      else
        append_markdown (output->text, text);
      g_string_append (output->text, " |");
    }
  else
    {
      moraine_output_repeat (
          output, ' ', (is_first ? 0 : 2) + MAX (column->width - g_utf8_strlen (text, -1), 0));
      g_string_append (output->text, text);
    }
}

/* Without @cells, writes the heads of the columns. */
static void
write_line (MoraineDocument *self, const MoraineCell *cells)
{
  gboolean is_first = TRUE;

  if (self->format == MORAINE_FORMAT_CSV && !self->table->is_main)
    return;
  for (guint i = 0; i < self->table->n_columns; i++)
    {
      const MoraineColumn *column = &self->table->columns[i];
      const char *head = self->format == MORAINE_FORMAT_CSV ? column->key : column->title;

      if (head == NULL)
        continue;
      append_cell (self, column, cells != NULL ? column->type : MORAINE_CELL_TEXT,
                   cells != NULL ? cells[i] : (MoraineCell){ .text = head }, is_first);
      is_first = FALSE;
    }
  moraine_output_end_line (self->output);
}

void
moraine_document_begin_table (MoraineDocument *self, const MoraineSheet *table)
{
  self->table = table;
  if (self->format == MORAINE_FORMAT_JSON)
    {
      begin_array (self, table->key);
      return;
    }

  write_line (self, NULL);
  if (self->format == MORAINE_FORMAT_MARKDOWN)
    {
      for (guint i = 0; i < table->n_columns; i++)
        if (table->columns[i].title != NULL)
          g_string_append (self->output->text,
                           table->columns[i].type == MORAINE_CELL_NAME ? "|---" : "|--:");
      moraine_output_line (self->output, "|");
    }
}

void
moraine_document_row (MoraineDocument *self, const MoraineCell *cells)
{
  if (self->format == MORAINE_FORMAT_JSON)
    moraine_document_element (self, moraine_json_row (self->table, cells));
  else
    write_line (self, cells);
}

void
moraine_document_end_table (MoraineDocument *self)
{
  if (self->format == MORAINE_FORMAT_JSON)
    end_array (self);
  else if (self->format == MORAINE_FORMAT_MARKDOWN)
    moraine_output_end_line (self->output);
  self->table = NULL;
}
