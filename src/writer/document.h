/* One result in any of four formats, written as it comes. A writer says everything once; each
 * format keeps its own part:
 *
 *   JSON            fields, and tables as arrays of objects
 *   CSV             the main table
 *   text, Markdown  sentences, and tables */
#pragma once

#include "model/format.h"
#include "writer/output.h"

typedef enum
{
  MORAINE_FORMAT_TEXT,
  MORAINE_FORMAT_JSON,
  MORAINE_FORMAT_CSV,
  MORAINE_FORMAT_MARKDOWN,
} MoraineFormat;

typedef enum
{
  MORAINE_CELL_NUMBER, /* that names something, and so has no separators */
  MORAINE_CELL_BYTES,
  MORAINE_CELL_CHANGE,
  MORAINE_CELL_TIME,
  MORAINE_CELL_FLAG,
  MORAINE_CELL_TEXT,
  MORAINE_CELL_NAME,  /* text from a profile */
  MORAINE_CELL_PROSE, /* text that stands at the left */
  MORAINE_CELL_JSON,  /* text that is JSON already */
} MoraineCellType;

typedef struct
{
  const char *key;   /* in JSON and CSV; NULL to leave the column out there */
  const char *title; /* in text and Markdown, translated; NULL likewise */
  MoraineCellType type;
  int width; /* in text; the last column needs none */
} MoraineColumn;

/* In a column of numbers, @text is what people read instead of the number, if it is set. */
typedef struct
{
  gint64 number;
  const char *text;
} MoraineCell;

typedef struct
{
  const char *key;
  const MoraineColumn *columns;
  guint n_columns;
  MoraineTimeUnit unit;
  gboolean is_main;
} MoraineSheet;

typedef struct
{
  MoraineOutput *output;
  MoraineFormat format;
  MoraineMeasure measure; /* of its bytes and changes */

  /*< private >*/
  const MoraineSheet *table;
  gboolean has_fields;
  gboolean has_elements;
} MoraineDocument;

gboolean moraine_document_is_for_people (const MoraineDocument *self);

/* @key, and the title "Bytes", with "count" for "bytes" if that is what is measured. */
const char *moraine_document_get_key (const MoraineDocument *self, const char *key);
const char *moraine_document_get_title (const MoraineDocument *self);

/* A line for people. A heading is set off from what came before. */
void moraine_document_say (MoraineDocument *self, const char *text);
void moraine_document_heading (MoraineDocument *self, const char *text);

/* Sentences under a heading, if there are any; in JSON, an array. */
void moraine_document_list (MoraineDocument *self, const char *key, const char *heading,
                            const char *const *texts);

/* Takes @json. */
void moraine_document_field (MoraineDocument *self, const char *key, char *json);

void moraine_document_begin_table (MoraineDocument *self, const MoraineSheet *table);
void moraine_document_row (MoraineDocument *self, const MoraineCell *cells);
void moraine_document_end_table (MoraineDocument *self);

void moraine_document_finish (MoraineDocument *self);

/* Values, as JSON. */
char *moraine_document_make_row (const MoraineSheet *table, const MoraineCell *cells);
char *moraine_document_make_text (const char *text);
#define moraine_document_make_number(number)                                                       \
  g_strdup_printf ("%" G_GINT64_FORMAT, (gint64) (number))
#define moraine_document_make_known(number, is_known)                                              \
  ((is_known) ? moraine_document_make_number (number) : g_strdup ("null"))
#define moraine_document_make_flag(flag) g_strdup ((flag) ? "true" : "false")
