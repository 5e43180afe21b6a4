#include "writer/document.h"

#include <glib/gi18n.h>
#include <json-glib/json-glib.h>
#include <string.h>

gboolean
moraine_document_is_for_people (const MoraineDocument *self)
{
  return self->format == MORAINE_FORMAT_TEXT || self->format == MORAINE_FORMAT_MARKDOWN;
}

const char *
moraine_document_get_key (const MoraineDocument *self, const char *key)
{
  g_autoptr (GString) text = g_string_new (key);

  if (moraine_measure_is_count (self->measure))
    g_string_replace (text, "bytes", "count", 1);
  return g_intern_string (text->str);
}

const char *
moraine_document_get_title (const MoraineDocument *self)
{
  return moraine_measure_is_count (self->measure) ? _ ("Count") : _ ("Bytes");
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

/* JSON and CSV write these alike. A time in seconds has 15 digits, as any more would be noise. */
static char *
format_figure (MoraineCellType type, gint64 number, MoraineTimeUnit unit)
{
  char figure[G_ASCII_DTOSTR_BUF_SIZE];

  if (type == MORAINE_CELL_FLAG)
    return moraine_document_make_flag (number != 0);
  if (type != MORAINE_CELL_TIME || unit != MORAINE_TIME_SECONDS)
    return moraine_document_make_number (number);
  return g_strdup (g_ascii_formatd (figure, sizeof figure, "%.15g",
                                    (double) number / moraine_time_unit_get_ticks (unit)));
}

char *
moraine_document_make_text (const char *text)
{
  g_autoptr (JsonNode) node = json_node_init_string (json_node_alloc (), text);

  return json_to_string (node, FALSE);
}

char *
moraine_document_make_row (const MoraineSheet *table, const MoraineCell *cells)
{
  GString *row = g_string_new (NULL);

  for (guint i = 0; i < table->n_columns; i++)
    if (table->columns[i].key != NULL)
      {
        MoraineCellType type = table->columns[i].type;
        g_autofree char *value =
            type < MORAINE_CELL_TEXT    ? format_figure (type, cells[i].number, table->unit)
            : type == MORAINE_CELL_JSON ? g_strdup (cells[i].text)
                                        : moraine_document_make_text (cells[i].text);

        g_string_append_printf (row, "%c\"%s\":%s", row->len > 0 ? ',' : '{', table->columns[i].key,
                                value);
        /* Seconds are a real number to a reader of JSON, even when they are whole. */
        if (type == MORAINE_CELL_TIME && table->unit == MORAINE_TIME_SECONDS &&
            strpbrk (value, ".e") == NULL)
          g_string_append (row, ".0");
      }
  return g_string_free (g_string_append_c (row, '}'), FALSE);
}

void
moraine_document_list (MoraineDocument *self, const char *key, const char *heading,
                       const char *const *texts)
{
  GString *array = g_string_new ("[");

  if (*texts != NULL)
    moraine_document_heading (self, heading);
  for (; *texts != NULL; texts++)
    {
      g_autofree char *json = moraine_document_make_text (*texts);

      g_string_append_printf (array, "%s%s", array->len > 1 ? "," : "", json);
      moraine_document_say (self, *texts);
    }
  moraine_document_field (self, key, g_string_free (g_string_append_c (array, ']'), FALSE));
}

void
moraine_document_field (MoraineDocument *self, const char *key, char *json)
{
  if (self->format == MORAINE_FORMAT_JSON)
    {
      moraine_output_line (self->output, self->has_fields ? "," : "{");
      g_string_append_printf (self->output->text, "  \"%s\": %s", key, json);
      self->has_fields = TRUE;
    }
  g_free (json);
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
  GString *text;

  if (type < MORAINE_CELL_TEXT)
    return format_figure (type, cell.number, unit);

  text = g_string_new (cell.text);
  /* A spreadsheet would run these as formulas. */
  if (type != MORAINE_CELL_JSON && strspn (cell.text + strspn (cell.text, " \t\r\n"), "=+-@") > 0)
    g_string_prepend_c (text, '\'');
  if (strpbrk (cell.text, "\",;\n") != NULL)
    {
      g_string_replace (text, "\"", "\"\"", 0);
      g_string_append_c (g_string_prepend_c (text, '"'), '"');
    }
  return g_string_free (text, FALSE);
}

static char *
format_for_people (const MoraineDocument *self, MoraineCellType type, MoraineCell cell)
{
  if (cell.text != NULL)
    return g_strdup (cell.text);
  if (type == MORAINE_CELL_BYTES)
    return moraine_format_figure (self->measure, cell.number);
  if (type == MORAINE_CELL_CHANGE)
    return moraine_format_change_exact (self->measure, cell.number);
  if (type == MORAINE_CELL_TIME)
    return moraine_format_time_in_unit (self->table->unit, cell.number);
  if (type == MORAINE_CELL_FLAG)
    return g_strdup (cell.number != 0 ? _ ("yes") : _ ("no"));
  return g_strdup_printf ("%" G_GINT64_FORMAT, cell.number);
}

static void
append_cell (MoraineDocument *self, const MoraineColumn *column, MoraineCellType type,
             MoraineCell cell, gboolean is_first)
{
  MoraineOutput *output = self->output;
  g_autofree char *text = self->format == MORAINE_FORMAT_CSV
                              ? format_for_csv (type, cell, self->table->unit)
                              : format_for_people (self, type, cell);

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
      moraine_document_field (self, table->key, g_strdup ("["));
      self->has_elements = FALSE;
      return;
    }

  write_line (self, NULL);
  if (self->format == MORAINE_FORMAT_MARKDOWN)
    {
      for (guint i = 0; i < table->n_columns; i++)
        if (table->columns[i].title != NULL)
          g_string_append (self->output->text,
                           table->columns[i].type >= MORAINE_CELL_NAME ? "|---" : "|--:");
      moraine_output_line (self->output, "|");
    }
}

void
moraine_document_row (MoraineDocument *self, const MoraineCell *cells)
{
  g_autofree char *json = NULL;

  if (self->format != MORAINE_FORMAT_JSON)
    {
      write_line (self, cells);
      return;
    }

  json = moraine_document_make_row (self->table, cells);
  moraine_output_line (self->output, "%s", self->has_elements ? "," : "");
  g_string_append_printf (self->output->text, "    %s", json);
  self->has_elements = TRUE;
}

void
moraine_document_end_table (MoraineDocument *self)
{
  if (self->format == MORAINE_FORMAT_JSON)
    g_string_append (self->output->text, self->has_elements ? "\n  ]" : "]");
  else if (self->format == MORAINE_FORMAT_MARKDOWN)
    moraine_output_end_line (self->output);
  self->table = NULL;
}
