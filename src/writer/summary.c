#include "writer/summary.h"

#include "analysis/findings/caveats.h"
#include "analysis/findings/headline.h"
#include "analysis/findings/resident.h"
#include "analysis/owners/name.h"
#include "model/text.h"
#include "writer/budget-table.h"
#include "writer/growth-table.h"
#include "writer/leaks.h"
#include "writer/tables.h"

#define NAME_ROOM 100

static void
write_fields (MoraineDocument *document, const MoraineProfile *profile)
{
  const MoraineTimeline *timeline = profile->timeline;

  moraine_document_field (document, "command", moraine_document_make_text (profile->run.command));
  moraine_document_field (document, "options", moraine_document_make_text (profile->run.options));
  moraine_document_field (document, "time_unit",
                          moraine_document_make_text (moraine_time_unit_name (timeline->unit)));
  moraine_document_field (document, "pages_as_heap",
                          moraine_document_make_flag (profile->run.has_pages));
  moraine_document_field (document, "snapshot_count",
                          moraine_document_make_number (timeline->n_snapshots));
  moraine_document_field (document, "tree_count", moraine_document_make_number (timeline->n_trees));
  moraine_document_field (
      document, "peak",
      moraine_tables_format_snapshot (&timeline->snapshots[timeline->peak], timeline->unit));
  moraine_document_field (
      document, moraine_document_get_key (document, "peak_heap_bytes"),
      moraine_document_make_number (moraine_timeline_measure_parts (timeline).heap));
  moraine_document_field (
      document, moraine_document_get_key (document, "peak_stacks_bytes"),
      moraine_document_make_number (moraine_timeline_measure_parts (timeline).stacks));
  moraine_document_field (document, moraine_document_get_key (document, "mean_bytes"),
                          moraine_document_make_number (moraine_timeline_get_mean (timeline)));
  moraine_document_field (document, "marked_peak",
                          moraine_tables_format_number (timeline, timeline->marked_peak));
  moraine_document_field (document, "owners_snapshot",
                          moraine_tables_format_number (timeline, timeline->largest_tree));
}

/* These are of the whole run, whatever is measured. */
static void
write_counts (MoraineDocument *document, const MoraineProfile *profile, const MoraineLeft *left)
{
  static const char *const keys[] = { "left_bytes", "allocations", "temporary", "allocated_bytes",
                                      "left_blocks" };
  guint64 resident = moraine_timeline_measure_parts (profile->timeline).resident;
  gboolean is_massif = profile->run.engine == MORAINE_ENGINE_MASSIF;
  g_autofree char *counts = left != NULL ? moraine_headline_counts (profile) : NULL;
  g_autofree char *rest = left != NULL ? moraine_left_describe (left, profile->run.end) : NULL;

  moraine_document_field (document, "producer",
                          moraine_document_make_text (is_massif ? "massif" : "heaptrack"));
  for (MoraineMeasure measure = 0; measure < MORAINE_N_MEASURES; measure++)
    moraine_document_field (
        document, keys[measure],
        moraine_document_make_known (moraine_profile_get_total (profile, measure), left != NULL));
  moraine_document_field (document, "left_by_runtime_bytes",
                          moraine_document_make_known (left->of_runtime, left != NULL));
  moraine_document_field (document, "ends_at_exit",
                          moraine_document_make_flag (profile->run.end == MORAINE_END_EXIT));
  moraine_document_field (document, "peak_resident_bytes",
                          moraine_document_make_known (resident, resident > 0));
  if (left == NULL)
    return;
  moraine_document_say (document, counts);
  moraine_document_say (document, rest);
}

static void
write_headline (MoraineDocument *document, const MoraineProfile *profile)
{
  g_autofree char *command = moraine_text_one_line (profile->run.command);
  g_autofree char *peak = moraine_headline_peak (profile);
  g_autofree char *part = moraine_headline_part (
      profile, (MoraineRange){ profile->timeline->positions[0], profile->timeline->end });
  g_autofree char *mark = moraine_headline_mark (profile->timeline);
  g_autofree char *apart = moraine_headline_peaks_apart (profile->timeline);
  g_autofree char *exact =
      moraine_format_figure (document->measure, profile->timeline->totals[profile->timeline->peak]);
  g_autofree char *contents = moraine_headline_contents (profile);
  g_autofree char *headline =
      moraine_measure_is_count (document->measure) && g_str_has_suffix (peak, exact)
          ? g_strjoin (" · ", peak, contents, NULL)
          : g_strjoin (" · ", peak, exact, contents, NULL);

  moraine_document_say (document, command);
  if (profile->timeline->is_part)
    moraine_document_say (document, part);
  moraine_document_say (document, headline);
  if (apart != NULL)
    moraine_document_say (document, apart);
  if (mark != NULL)
    moraine_document_say (document, mark);
}

/* A row of a table of owners. They add up to the total of the largest tree. */
typedef struct
{
  const char *name;
  guint64 bytes;
} Owner;

static void
add_owner (GArray *owners, const char *name, guint64 bytes)
{
  if (bytes > 0)
    g_array_append_vals (owners, &(Owner){ name, bytes }, 1);
}

static void
list_bands (GArray *owners, const MoraineBands *bands)
{
  guint64 *bytes = g_newa (guint64, bands->n_bands + 1);

  moraine_bands_get_row (bands, bands->timeline->largest_tree, bytes);
  for (guint i = 0; i < bands->n_bands; i++)
    add_owner (owners, bands->bands[i].name, bytes[i]);
}

static void
list_rows (GArray *owners, const MoraineTree *tree, const MoraineSnapshot *snapshot, guint n)
{
  guint64 other = snapshot->heap;
  guint64 hidden = 0;

  for (guint node = 1; node < tree->n_nodes; node = tree->nodes[node].end)
    if (tree->nodes[node].flags & MORAINE_NODE_BELOW_THRESHOLD)
      {
        hidden = tree->nodes[node].bytes;
      }
    else if (owners->len < n)
      {
        add_owner (owners, moraine_tree_get_name (tree, node), tree->nodes[node].bytes);
        other -= tree->nodes[node].bytes;
      }
  add_owner (owners, MORAINE_NAME_OTHER, other - hidden);
  add_owner (owners, MORAINE_NAME_BELOW_THRESHOLD, hidden);
  add_owner (owners, MORAINE_NAME_OVERHEAD, snapshot->extra);
  add_owner (owners, MORAINE_NAME_STACKS, snapshot->stacks);
}

/* Whether @tree gives any of the owners other bytes. */
static gboolean
differ (const GArray *owners, const MoraineTree *tree)
{
  for (guint i = 0; i < owners->len; i++)
    {
      const char *name = g_array_index (owners, Owner, i).name;
      guint node = moraine_tree_find_path (tree, (const char *[]){ name, NULL });

      if (moraine_band_kind_of (name) == MORAINE_BAND_OWNER &&
          (node == MORAINE_NONE ||
           tree->nodes[node].bytes != g_array_index (owners, Owner, i).bytes))
        return TRUE;
    }
  return FALSE;
}

static void
write_table (MoraineDocument *document, const char *key, const GArray *owners, guint64 total)
{
  const MoraineColumn columns[] = {
    { NULL, moraine_measure_is_count (document->measure) ? NULL : _ ("Size"), MORAINE_CELL_TEXT,
      12 },
    { NULL, _ ("Share"), MORAINE_CELL_TEXT, 6 },
    { NULL, moraine_document_get_title (document), MORAINE_CELL_BYTES, MORAINE_BYTES_WIDTH },
    { "name",
      /* Translators: the function to which some memory is charged */
      _ ("Owner"), MORAINE_CELL_NAME, 0 },
    { "kind", NULL, MORAINE_CELL_TEXT, 0 },
    { moraine_document_get_key (document, "bytes"), NULL, MORAINE_CELL_BYTES, 0 },
  };
  MoraineSheet table = { key, columns, G_N_ELEMENTS (columns),
                         .is_main = g_str_equal (key, "owners") };
  g_autofree const char **names = g_new (const char *, owners->len);
  g_auto (GStrv) texts = NULL;

  for (guint i = 0; i < owners->len; i++)
    names[i] = g_array_index (owners, Owner, i).name;
  if (moraine_document_is_for_people (document))
    texts = moraine_name_display_apart (names, owners->len, NAME_ROOM);
  moraine_document_begin_table (document, &table);
  for (guint i = 0; i < owners->len; i++)
    {
      guint64 bytes = g_array_index (owners, Owner, i).bytes;
      g_autofree char *size = moraine_format_amount (document->measure, bytes);
      g_autofree char *share = moraine_format_share (bytes, total);
      MoraineCell exact = { (gint64) bytes, NULL };

      moraine_document_row (document,
                            (MoraineCell[]){ { .text = size },
                                             { .text = share },
                                             exact,
                                             { .text = texts != NULL ? texts[i] : names[i] },
                                             { .text = moraine_band_get_kind_word (names[i]) },
                                             exact });
    }
  moraine_document_end_table (document);
}

static void
write_owners (MoraineDocument *document, const MoraineAnalysis *analysis,
              const MoraineTree *recharged)
{
  const MoraineTimeline *timeline = analysis->profile->timeline;
  guint index = timeline->largest_tree;
  guint64 total = index != MORAINE_NONE ? timeline->totals[index] : 0;
  gboolean for_people = moraine_document_is_for_people (document);
  g_autoptr (GArray) owners = g_array_new (FALSE, FALSE, sizeof (Owner));
  gboolean is_mine = analysis->rules->charging == MORAINE_CHARGE_MY_CODE;
  g_autoptr (GArray) others = g_array_new (FALSE, FALSE, sizeof (Owner));

  if (index != MORAINE_NONE)
    {
      g_autofree char *number = moraine_format_number (timeline->snapshots[index].number);
      g_autofree char *heading =
          moraine_measure_accumulates (timeline->measure) ? g_strdup (_ ("Owners"))
          : index == timeline->peak
              ? g_strdup (_ ("Owners at the peak"))
              : g_strdup_printf (_ ("Owners at snapshot %s, the largest with a tree"), number);

      moraine_document_heading (document, heading);
      list_bands (owners, analysis->bands);
    }
  if (index != MORAINE_NONE || !for_people)
    write_table (document, "owners", owners, total);

  if (!for_people && is_mine)
    write_table (document, "my_code", owners, total);
  if (for_people ? recharged == NULL || !differ (owners, recharged) : is_mine)
    return;
  if (recharged != NULL)
    list_rows (others, recharged, &timeline->snapshots[index], analysis->n_wanted);
  moraine_document_heading (document,
                            is_mine ? _ ("The same, charged to any code (--charge-to=any-code)")
                                    : _ ("The same, charged to your code (--charge-to=my-code)"));
  write_table (document, "my_code", others, total);
}

void
moraine_summary_write (MoraineDocument *document, const MoraineAnalysis *analysis,
                       const MoraineTree *recharged, const MoraineLeft *left,
                       const char *const *advice)
{
  g_autoptr (GArray) growth = moraine_growth_find (analysis);
  g_auto (GStrv) warnings = moraine_caveats_list_warnings (NULL, analysis->profile);
  MoraineResident resident = moraine_resident_find (analysis->profile);
  g_autofree char *of_resident = moraine_resident_describe (resident);

  write_fields (document, analysis->profile);
  write_headline (document, analysis->profile);
  write_counts (document, analysis->profile, left);
  moraine_document_field (document, "resident_trend",
                          resident.trend != MORAINE_RESIDENT_FOLLOWS
                              ? moraine_document_make_text (
                                    resident.trend == MORAINE_RESIDENT_CLIMBS ? "climbs" : "stays")
                              : g_strdup ("null"));
  if (of_resident != NULL)
    moraine_document_say (document, of_resident);
  moraine_leaks_write (document, left, analysis->profile->run.end == MORAINE_END_EXIT);
  write_owners (document, analysis, recharged);
  moraine_growth_table_write_growing (document, growth, analysis->profile->run.time_unit);
  moraine_budget_table_write_sight (
      document, moraine_sight_find (analysis->profile, analysis->rules, TRUE), advice);
  moraine_document_list (document, "warnings", _ ("Warnings"), (const char *const *) warnings);
  moraine_document_list (document, "advice", _ ("Advice"), advice);
}
