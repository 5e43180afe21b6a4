#include "writer/tables.h"

#include "analysis/findings/headline.h"
#include "analysis/owners/name.h"

#define N_SNAPSHOT_COLUMNS 8
#define N_LEADING_COLUMNS 3
#define NAME_ROOM 100

char *
moraine_tables_format_name (const MoraineDocument *document, const char *name)
{
  return moraine_name_display (
      name, moraine_document_is_for_people (document) ? NAME_ROOM : MORAINE_EXACT_NAME);
}

static MoraineSheet
describe_snapshots (MoraineColumn *columns, MoraineTimeUnit unit)
{
  const MoraineColumn all[N_SNAPSHOT_COLUMNS] = {
    { "snapshot", _ ("Snapshot"), MORAINE_CELL_NUMBER, 8 },
    { "time", _ ("Time"), MORAINE_CELL_TIME, 16 },
    { "total", _ ("Total"), MORAINE_CELL_BYTES, MORAINE_BYTES_WIDTH },
    { "heap", _ ("Heap"), MORAINE_CELL_BYTES, MORAINE_BYTES_WIDTH },
    { "extra", _ ("Overhead"), MORAINE_CELL_BYTES, 13 },
    { "stacks", _ ("Stacks"), MORAINE_CELL_BYTES, 12 },
    { "has_tree", _ ("Tree"), MORAINE_CELL_FLAG, 4 },
    { "resident", _ ("Resident"), MORAINE_CELL_JSON, MORAINE_BYTES_WIDTH },
  };

  memcpy (columns, all, sizeof all);
  return (MoraineSheet){ "snapshots", columns, N_SNAPSHOT_COLUMNS, unit, TRUE };
}

/* Returns the text of the last cell, which is to be freed. */
static char *
fill_snapshot (MoraineCell *cells, const MoraineSnapshot *snapshot, gboolean is_for_people)
{
  const guint64 figures[N_SNAPSHOT_COLUMNS] = {
    snapshot->number, snapshot->time,   moraine_snapshot_total (snapshot),   snapshot->heap,
    snapshot->extra,  snapshot->stacks, moraine_snapshot_has_tree (snapshot)
  };
  char *resident = is_for_people
                       ? moraine_format_figure (MORAINE_MEASURE_BYTES, snapshot->resident)
                       : moraine_document_make_known (snapshot->resident, snapshot->resident > 0);

  for (guint i = 0; i < N_SNAPSHOT_COLUMNS; i++)
    cells[i] = (MoraineCell){ (gint64) figures[i], i + 1 == N_SNAPSHOT_COLUMNS ? resident : NULL };
  return resident;
}

void
moraine_tables_write_snapshots (MoraineDocument *document, const MoraineTimeline *timeline)
{
  MoraineColumn columns[N_SNAPSHOT_COLUMNS];
  MoraineCell cells[N_SNAPSHOT_COLUMNS];
  MoraineSheet table = describe_snapshots (columns, timeline->unit);

  table.n_columns -= document->format != MORAINE_FORMAT_JSON && timeline->snapshots->resident == 0;
  moraine_document_begin_table (document, &table);
  for (guint i = 0; i < timeline->n_snapshots; i++)
    {
      G_GNUC_UNUSED g_autofree char *text =
          fill_snapshot (cells, &timeline->snapshots[i], moraine_document_is_for_people (document));

      moraine_document_row (document, cells);
    }
  moraine_document_end_table (document);
}

char *
moraine_tables_format_snapshot (const MoraineSnapshot *snapshot, MoraineTimeUnit unit)
{
  MoraineColumn columns[N_SNAPSHOT_COLUMNS];
  MoraineCell cells[N_SNAPSHOT_COLUMNS];
  MoraineSheet table = describe_snapshots (columns, unit);
  G_GNUC_UNUSED g_autofree char *text = fill_snapshot (cells, snapshot, FALSE);

  return moraine_document_make_row (&table, cells);
}

char *
moraine_tables_format_number (const MoraineTimeline *timeline, guint index)
{
  return moraine_document_make_known (timeline->snapshots[index].number, index != MORAINE_NONE);
}

void
moraine_tables_name_moment (MoraineDocument *document, const MoraineMoment *moment)
{
  const MoraineTimeline *timeline = moment->profile->timeline;
  g_autofree char *headline = moraine_headline_snapshot (timeline, moment->index);

  moraine_document_say (document, headline);
  moraine_document_field (document, "snapshot",
                          moraine_tables_format_number (timeline, moment->index));
}

static void
write_band_names (MoraineDocument *document, const MoraineBands *bands)
{
  const MoraineColumn columns[] = {
    { NULL,
      /* Translators: one coloured layer of the stacked chart */
      _ ("Band"), MORAINE_CELL_NUMBER, 8 },
    { "name", _ ("Name"), MORAINE_CELL_NAME, 0 },
    { "kind", NULL, MORAINE_CELL_TEXT, 0 },
  };
  MoraineSheet table = { "bands", columns, G_N_ELEMENTS (columns) };

  moraine_document_begin_table (document, &table);
  for (guint i = 0; i < bands->n_bands; i++)
    {
      g_autofree char *name = moraine_name_display (
          bands->bands[i].name,
          moraine_document_is_for_people (document) ? MORAINE_WHOLE_NAME : MORAINE_EXACT_NAME);

      moraine_document_row (
          document,
          (MoraineCell[]){ { i + 1, NULL },
                           { .text = name },
                           { .text = moraine_band_get_kind_word (bands->bands[i].name) } });
    }
  moraine_document_end_table (document);
  moraine_document_say (document, "");
}

/* In JSON the bands' bytes are one array, rather than a key each. */
static char *
make_json_array (const guint64 *bytes, guint n)
{
  GString *array = g_string_new ("[");

  for (guint i = 0; i < n; i++)
    g_string_append_printf (array, "%s%" G_GUINT64_FORMAT, i > 0 ? "," : "", bytes[i]);
  return g_string_free (g_string_append_c (array, ']'), FALSE);
}

static void
write_corner (MoraineDocument *document, const MoraineBands *bands, guint index, guint at)
{
  guint64 *bytes = g_newa (guint64, bands->n_bands + 1);
  g_autofree char *array = NULL;

  moraine_bands_get_row (bands, index, bytes);
  array = make_json_array (bytes, bands->n_bands);
  moraine_document_row (
      document,
      (MoraineCell[]){ { (gint64) bands->timeline->positions[at], NULL }, { .text = array } });
}

/* @columns are those of the time and the bytes. */
static void
write_outline (MoraineDocument *document, const MoraineBands *bands, const MoraineColumn *columns)
{
  const MoraineTimeline *timeline = bands->timeline;
  MoraineSheet table = { "outline", columns, 2, timeline->unit };

  moraine_document_begin_table (document, &table);
  for (guint index = 0; index < timeline->n_snapshots; index++)
    {
      guint held = index > 0 && timeline->positions[index] > timeline->positions[index - 1]
                       ? moraine_timeline_find_held (timeline, index)
                       : MORAINE_NONE;

      if (held != MORAINE_NONE)
        write_corner (document, bands, held, held == index ? index - 1 : index);
      write_corner (document, bands, index, index);
    }
  moraine_document_end_table (document);
}

void
moraine_tables_write_bands (MoraineDocument *document, const MoraineBands *bands)
{
  const MoraineTimeline *timeline = bands->timeline;
  gboolean is_json = document->format == MORAINE_FORMAT_JSON;
  guint n_columns = N_LEADING_COLUMNS + (is_json ? 1 : bands->n_bands);
  g_autofree MoraineColumn *columns = g_new (MoraineColumn, n_columns);
  g_autofree MoraineCell *cells = g_new0 (MoraineCell, n_columns);
  g_autofree guint64 *bytes = g_new (guint64, bands->n_bands + 1);
  g_auto (GStrv) titles = g_new0 (char *, bands->n_bands + 1);
  MoraineSheet table = { "rows", columns, n_columns, timeline->unit, TRUE };

  columns[0] = (MoraineColumn){ "snapshot", _ ("Snapshot"), MORAINE_CELL_NUMBER, 8 };
  columns[1] = (MoraineColumn){ "time", _ ("Time"), MORAINE_CELL_TIME, 16 };
  columns[2] = (MoraineColumn){ "estimated", _ ("Estimated"), MORAINE_CELL_FLAG, 9 };
  if (is_json)
    columns[N_LEADING_COLUMNS] =
        (MoraineColumn){ moraine_document_get_key (document, "bytes"), NULL, MORAINE_CELL_JSON };
  for (guint i = 0; !is_json && i < bands->n_bands; i++)
    {
      titles[i] = g_strdup_printf ("%u", i + 1);
      columns[N_LEADING_COLUMNS + i] = (MoraineColumn){ bands->bands[i].name, titles[i],
                                                        MORAINE_CELL_BYTES, MORAINE_BYTES_WIDTH };
    }

  write_band_names (document, bands);
  moraine_document_begin_table (document, &table);
  for (guint index = 0; index < timeline->n_snapshots; index++)
    {
      const MoraineSnapshot *snapshot = &timeline->snapshots[index];
      g_autofree char *array = NULL;

      cells[0].number = (gint64) snapshot->number;
      cells[1].number = (gint64) snapshot->time;
      cells[2].number = !moraine_snapshot_has_tree (snapshot);
      moraine_bands_get_row (bands, index, bytes);
      for (guint i = 0; !is_json && i < bands->n_bands; i++)
        cells[N_LEADING_COLUMNS + i].number = (gint64) bytes[i];
      if (is_json)
        cells[N_LEADING_COLUMNS].text = array = make_json_array (bytes, bands->n_bands);
      moraine_document_row (document, cells);
    }
  moraine_document_end_table (document);
  if (is_json)
    write_outline (document, bands, (MoraineColumn[]){ columns[1], columns[N_LEADING_COLUMNS] });
}

void
moraine_tables_write_history (MoraineDocument *document, const MoraineTimeline *timeline,
                              const MoraineSeries *series)
{
  const MoraineColumn columns[] = {
    { "snapshot", _ ("Snapshot"), MORAINE_CELL_NUMBER, 8 },
    { "time", _ ("Time"), MORAINE_CELL_TIME, 16 },
    { "estimated", _ ("Estimated"), MORAINE_CELL_FLAG, 9 },
    { moraine_document_get_key (document, "bytes"), moraine_document_get_title (document),
      MORAINE_CELL_BYTES, MORAINE_BYTES_WIDTH },
  };
  MoraineSheet table = { "rows", columns, G_N_ELEMENTS (columns), timeline->unit, TRUE };

  moraine_document_begin_table (document, &table);
  for (guint index = 0; index < timeline->n_snapshots; index++)
    {
      const MoraineSnapshot *snapshot = &timeline->snapshots[index];

      moraine_document_row (
          document, (MoraineCell[]){ { (gint64) snapshot->number, NULL },
                                     { (gint64) snapshot->time, NULL },
                                     { !moraine_snapshot_has_tree (snapshot), NULL },
                                     { (gint64) moraine_series_get (series, index), NULL } });
    }
  moraine_document_end_table (document);
}
