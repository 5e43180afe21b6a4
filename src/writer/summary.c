#include "writer/summary.h"

#include "analysis/comparison.h"
#include "analysis/growth.h"
#include "analysis/headline.h"
#include "analysis/names.h"
#include "model/text.h"
#include "writer/tables.h"

static void
write_fields (MoraineDocument *document, const MoraineProfile *profile)
{
  const MoraineTimeline *timeline = profile->timeline;

  moraine_document_field (document, "command",
                          json_node_init_string (json_node_alloc (), profile->run.command));
  moraine_document_field (document, "options",
                          json_node_init_string (json_node_alloc (), profile->run.options));
  moraine_document_field (
      document, "time_unit",
      json_node_init_string (json_node_alloc (), moraine_time_unit_name (timeline->unit)));
  moraine_document_field (
      document, "pages_as_heap",
      json_node_init_boolean (json_node_alloc (), moraine_run_is_pages_as_heap (&profile->run)));
  moraine_document_field (document, "snapshot_count",
                          json_node_init_int (json_node_alloc (), timeline->n_snapshots));
  moraine_document_field (document, "tree_count",
                          json_node_init_int (json_node_alloc (), timeline->n_trees));
  moraine_document_field (document, "peak", moraine_json_snapshot (timeline, timeline->peak));
  moraine_document_field (document, "marked_peak",
                          moraine_json_snapshot_number (timeline, timeline->marked_peak));
  moraine_document_field (document, "owners_snapshot",
                          moraine_json_snapshot_number (timeline, timeline->largest_tree));
}

static void
write_headline (MoraineDocument *document, const MoraineProfile *profile)
{
  g_autofree char *command = moraine_text_one_line (profile->run.command);
  g_autofree char *peak = moraine_headline_peak (profile);
  g_autofree char *exact =
      moraine_format_bytes (profile->timeline->totals[profile->timeline->peak]);
  g_autofree char *contents = moraine_headline_contents (profile);
  g_autofree char *headline = g_strjoin (" · ", peak, exact, contents, NULL);

  moraine_document_say (document, command);
  moraine_document_say (document, headline);
}

static void
write_owners (MoraineDocument *document, const MoraineBands *bands)
{
  const MoraineColumn columns[] = {
    { NULL, _ ("Size"), MORAINE_CELL_TEXT, 12 },
    { NULL, _ ("Share"), MORAINE_CELL_TEXT, 6 },
    { NULL, _ ("Bytes"), MORAINE_CELL_BYTES, MORAINE_BYTES_WIDTH },
    { "name",
      /* Translators: the function to which some memory is charged */
      _ ("Owner"), MORAINE_CELL_NAME, 0 },
    { "kind", NULL, MORAINE_CELL_TEXT, 0 },
    { "bytes", NULL, MORAINE_CELL_BYTES, 0 },
  };
  MoraineSheet table = { "owners", columns, G_N_ELEMENTS (columns), .is_main = TRUE };
  const MoraineTimeline *timeline = bands->timeline;
  guint index = timeline->largest_tree;
  g_autofree guint64 *bytes = g_new0 (guint64, bands->n_bands + 1);

  if (index != MORAINE_NONE)
    {
      g_autofree char *number = moraine_format_number (timeline->snapshots[index].number);
      g_autofree char *heading =
          index == timeline->peak
              ? g_strdup (_ ("Owners at the peak"))
              : g_strdup_printf (_ ("Owners at snapshot %s, the largest with a tree"), number);

      moraine_document_heading (document, heading);
      moraine_bands_get_row (bands, index, bytes);
    }
  else if (moraine_document_is_for_people (document))
    {
      return;
    }

  moraine_document_begin_table (document, &table);
  for (guint i = 0; i < bands->n_bands; i++)
    if (bytes[i] > 0)
      {
        g_autofree char *size = moraine_format_size (bytes[i]);
        g_autofree char *share = moraine_format_share (bytes[i], timeline->totals[index]);
        g_autofree char *name = moraine_tables_format_name (document, bands->bands[i].name);
        MoraineCell exact = { (gint64) bytes[i], NULL };

        moraine_document_row (
            document, (MoraineCell[]){ { .text = size },
                                       { .text = share },
                                       exact,
                                       { .text = name },
                                       { .text = moraine_band_kind_name (bands->bands[i].kind) },
                                       exact });
      }
  moraine_document_end_table (document);
}

static void
write_growth (MoraineDocument *document, const MoraineAnalysis *analysis)
{
  const MoraineColumn columns[] = {
    { "from_bytes",
      /* Translators: a size at the start of the growth */
      _ ("From"), MORAINE_CELL_BYTES, 20 },
    { "to_bytes",
      /* Translators: a size at the end of the growth */
      _ ("To"), MORAINE_CELL_BYTES, MORAINE_BYTES_WIDTH },
    { "name", _ ("Owner"), MORAINE_CELL_NAME, 0 },
  };
  MoraineSheet table = { "growing", columns, G_N_ELEMENTS (columns) };
  g_autoptr (GArray) growing = moraine_growth_find (analysis);

  if (growing->len == 0 && moraine_document_is_for_people (document))
    return;
  moraine_document_heading (document, _ ("Still growing near the end"));
  moraine_document_begin_table (document, &table);
  for (guint i = 0; i < growing->len; i++)
    {
      const MoraineGrowth *growth = &g_array_index (growing, MoraineGrowth, i);
      g_autofree char *name = moraine_tables_format_name (document, growth->name);

      moraine_document_row (document, (MoraineCell[]){ { (gint64) growth->from_bytes, NULL },
                                                       { (gint64) growth->to_bytes, NULL },
                                                       { .text = name } });
    }
  moraine_document_end_table (document);
}

void
moraine_write_summary (MoraineDocument *document, const MoraineAnalysis *analysis,
                       const char *const *advice)
{
  g_auto (GStrv) warnings = moraine_comparison_list_warnings (NULL, analysis->profile);

  write_fields (document, analysis->profile);
  write_headline (document, analysis->profile);
  write_owners (document, analysis->bands);
  write_growth (document, analysis);
  moraine_document_list (document, "warnings", _ ("Warnings"), (const char *const *) warnings);
  moraine_document_list (document, "advice", _ ("Advice"), advice);
}
