#include "report/html-report.h"

#include "analysis/findings/caveats.h"
#include "analysis/findings/headline.h"
#include "analysis/findings/left.h"
#include "analysis/findings/outcome-words.h"
#include "analysis/findings/resident.h"
#include "analysis/findings/sight.h"
#include "config.h"
#include "model/text.h"
#include "render/heading.h"
#include "report/figure.h"
#include "report/markup.h"
#include "report/report-resource.h"
#include "report/rows.h"

/* In bytes. With the chart, they keep a report under 3 MiB. */
#define ROOM_OF_MAIN_TREE (250 << 10) /* of the chosen moment, and of the changes */
#define ROOM_OF_TREE (50 << 10)
#define ROOM_OF_ALL_TREES (1200 << 10)

#define MAX_TREES 60
#define MAX_NOTES 8

typedef struct
{
  const MorainePicture *picture;
  MoraineTreeSpec spec;
  MoraineChart runs[2]; /* the earlier, which may have no timeline, and this one */
  GArray *trees[2];     /* the snapshots whose trees are in the page */
  gboolean is_cut;      /* some tree has lost rows */
} Report;

static MoraineProfile *
get_profile (const Report *self, guint run)
{
  return run == 0 ? self->picture->baseline.profile : self->picture->moment.profile;
}

static void
add_head (GString *html, const char *title, const MoraineBands *bands, GBytes *script)
{
  g_autoptr (GBytes) style = g_resource_lookup_data (moraine_report_get_resource (),
                                                     "/org/moraine/Moraine/report.css", 0, NULL);
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA256);
  guint8 digest[32];
  gsize length = sizeof digest;

  g_checksum_update (sum, g_bytes_get_data (script, NULL), (gssize) g_bytes_get_size (script));
  g_checksum_get_digest (sum, digest, &length);
  moraine_markup_add (html, "<!DOCTYPE html>\n<html lang=%s><meta charset=utf-8>\n",

                      /* Translators: the code of your language, such as "de" */
                      C_ ("language", "en"));
  moraine_markup_take (html,
                       "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; "
                       "img-src data:; style-src 'unsafe-inline'; script-src 'sha256-%s'\">\n",
                       g_base64_encode (digest, length));
  moraine_markup_add (html,
                      "<meta name=viewport content=\"width=device-width,initial-scale=1\">\n"
                      "<link rel=icon href=\"data:,\"><title>%s</title>\n<style>\n",
                      title);
  moraine_figure_add_colours (html, bands, FALSE);
  moraine_figure_add_colours (
      g_string_append (html, "\n@media screen and (prefers-color-scheme:dark){"), bands, TRUE);
  g_string_append_printf (html, "}\n%s</style>\n", (const char *) g_bytes_get_data (style, NULL));
}

/* What the chart of one whole run cannot show: the resident size beyond the heap, and leaks. */
static void
add_findings (GString *html, const MorainePicture *picture)
{
  MoraineProfile *profile = picture->moment.profile;
  g_autoptr (MoraineLeft) left = moraine_left_measure (profile, picture->analysis->rules, NULL);
  g_auto (GStrv) known = moraine_left_describe_known (left);

  moraine_markup_take (html, "<p>%s</p>",
                       moraine_resident_explain (moraine_resident_find (profile)));
  moraine_markup_take (html, "<p>%s</p>", moraine_left_describe (left, profile->run.end));
  for (guint i = 0; profile->run.end == MORAINE_END_EXIT && i < MIN (left->piles->len, MAX_NOTES);
       i++)
    moraine_markup_take (html, "<p><b>%s</b></p>",
                         moraine_left_describe_pile (&g_array_index (left->piles, MoraineLeak, i)));
  for (guint i = 0; known[i] != NULL; i++)
    if (g_array_index (left->known, MoraineLeak, i).count > 0)
      moraine_markup_add (html, "<p class=dim>%s</p>", known[i]);
}

static void
add_heading (GString *html, const MorainePicture *picture, const MoraineHeading *heading)
{
  const GArray *turns = *heading->totals != '\0' ? picture->outcome->turns : NULL;

  moraine_markup_take (html, "<header><h1>%s</h1>", moraine_text_bind_units (heading->title));
  moraine_markup_add (html, "<p class=dim>%s</p>", heading->subject);
  for (guint i = 0; turns != NULL && i < MIN (turns->len, MAX_NOTES); i++)
    moraine_markup_take (
        html, "<p>%s</p>",
        moraine_outcome_words_for_turn (&g_array_index (turns, MoraineTurn, i),
                                        moraine_outcome_get_measure (picture->outcome)));
  moraine_markup_take (html, "<p>%s</p>", g_strdup (heading->totals));
  if (picture->moment.profile->run.has_counts && picture->baseline.profile == NULL &&
      !moraine_chart_is_part (&picture->chart))
    add_findings (html, picture);
  moraine_markup_take (html, "<p><b>%s</b></p>", g_strdup (heading->scope));
  g_string_append (html, "</header>\n");
}

/* With it, the changes add up. */
static void
add_overhead (GString *html, const MoraineTree *tree, const MorainePicture *picture)
{
  const MoraineSnapshot *before = moraine_moment_get_snapshot (&picture->baseline);
  const MoraineSnapshot *after = moraine_moment_get_snapshot (&picture->moment);

  g_string_append (html, "<div class=tree>");
  if (after->extra != before->extra)
    moraine_rows_add_plain (html, tree, _ (MORAINE_NAME_OVERHEAD),
                            &(MoraineNode){ after->extra, before->extra });
  if (after->stacks != before->stacks)
    moraine_rows_add_plain (html, tree, _ (MORAINE_NAME_STACKS),
                            &(MoraineNode){ after->stacks, before->stacks });
  g_string_append (html, "</div>");
}

static gboolean
add_changes (Report *self, GString *html, GError **error)
{
  const MorainePicture *picture = self->picture;
  g_autoptr (MoraineTree) tree = NULL;

  if (picture->baseline.profile == NULL || picture->baseline.index == MORAINE_NONE ||
      !moraine_snapshot_has_tree (moraine_moment_get_snapshot (&picture->baseline)) ||
      !moraine_snapshot_has_tree (moraine_moment_get_snapshot (&picture->moment)))
    return TRUE;
  if ((tree = moraine_derived_tree_new (&self->spec, &picture->moment, &picture->baseline, NULL,
                                        error)) == NULL)
    return FALSE;
  moraine_markup_add (html, "<section id=changes><h2>%s</h2>", _ ("What changed"));
  moraine_markup_take (html, "<p class=dim>%s</p>",
                       moraine_headline_change (&picture->baseline, &picture->moment));
  moraine_markup_add (html, "<p class=heads><span>%s</span><i>%s</i><i>%s</i><b>%s</b></p>",
                      _ ("Function, and under it its callers"),
                      moraine_chart_get_label (&picture->chart, TRUE),
                      moraine_chart_get_label (&picture->chart, FALSE), _ ("Change"));
  self->is_cut |=
      moraine_rows_add (html, tree, picture->chart.bands, picture->outcome, ROOM_OF_MAIN_TREE);
  add_overhead (html, tree, picture);
  g_string_append (html, "</section>\n");
  return TRUE;
}

/* The @nth most wanted: the chosen moment, the largest, the last, and then ever more in between.
 * In the end come those that lie close together. */
static guint
choose_tree (const MoraineChart *run, guint nth)
{
  const MoraineTimeline *timeline = run->timeline;
  MoraineRange range = moraine_range_intersect (run->range, moraine_timeline_get_extent (timeline));
  guint parts = 1U << g_bit_storage (MAX (nth, 2) - 2);
  double share = nth > 2 ? (2.0 * (nth - 2) + 1 - parts) / parts : 1;
  guint after =
      moraine_timeline_count_through (timeline, range.from + share * (range.to - range.from));

  if (nth >= MAX_TREES)
    {
      guint index = timeline->trees[(nth - MAX_TREES) % timeline->n_trees];

      if (moraine_range_contains (range, timeline->positions[index]))
        return index;
    }
  return moraine_timeline_nearest_tree (
      timeline, nth == 0   ? run->selected
                : nth == 1 ? moraine_timeline_choose_snapshot (timeline, run->range)
                           : MAX (after, 1) - 1);
}

static gboolean
has_tree (const Report *self, guint run, guint index)
{
  for (guint i = 0; i < self->trees[run]->len; i++)
    if (g_array_index (self->trees[run], guint, i) == index)
      return TRUE;
  return FALSE;
}

/* Only the first tree of this run is shown without the script. */
static gboolean
add_tree (Report *self, GString *html, guint run, guint nth, GError **error)
{
  const MoraineChart *chart = &self->runs[run];
  MoraineMoment moment = { get_profile (self, run) };
  g_autoptr (MoraineTree) tree = NULL;

  if (chart->timeline == NULL || chart->timeline->n_trees == 0 ||
      has_tree (self, run, moment.index = choose_tree (chart, nth)))
    return TRUE;
  if ((tree = moraine_derived_tree_new (&self->spec, &moment, NULL, NULL, error)) == NULL)
    return FALSE;
  g_array_append_val (self->trees[run], moment.index);
  g_string_append_printf (html, "<div id=tree-%u-%u%s><p class=dim>", run, moment.index,
                          run == 1 && nth == 0 ? "" : " hidden");
  if (moraine_chart_has_other_run (chart))
    moraine_markup_add (html, "<b>%s</b> ", moraine_chart_get_label (chart, run == 0));
  moraine_markup_take (html, "%s", moraine_headline_snapshot (chart->timeline, moment.index));
  moraine_markup_take (html, " · %s</p>", moraine_headline_details (moment.profile, moment.index));
  self->is_cut |= moraine_rows_add (html, tree, self->picture->chart.bands, NULL,
                                    nth == 0 ? ROOM_OF_MAIN_TREE : ROOM_OF_TREE);
  g_string_append (html, "</div>\n");
  return TRUE;
}

static gboolean
add_trees (Report *self, GString *html, GError **error)
{
  const char *search = self->picture->chart.search_text;

  moraine_markup_add (html,
                      "<section id=trees><div class=bar><h2>%s</h2><span class=needs-script>"
                      "<button id=as-tree aria-pressed=true>%s</button><button id=as-flame "
                      "aria-pressed=false>%s</button>"
                      "</span><input class=needs-script type=search placeholder=\"%s\" "
                      "aria-label=\"%s\" value=\"%s\"></div>",
                      _ ("Who holds the memory, and who calls them"), _ ("Tree"), _ ("Flame Graph"),
                      _ ("Search"), _ ("Search"), search != NULL ? search : "");
  for (guint nth = 0; nth < 2 * MAX_TREES && html->len < ROOM_OF_ALL_TREES &&
                      self->trees[0]->len + self->trees[1]->len < MAX_TREES;
       nth++)
    if (!add_tree (self, html, 1, nth, error) || !add_tree (self, html, 0, nth, error))
      return FALSE;
  moraine_markup_add (html, "<div id=flame hidden></div><p id=no-match hidden>%s</p></section>\n",
                      _ ("Nothing in this tree matches."));
  if (self->trees[0]->len + self->trees[1]->len == 0)
    moraine_markup_add (html, "<style>#trees{display:none}</style>");
  return TRUE;
}

static gboolean
add_source (const Report *self, GString *html, MoraineSources sources, GError **error)
{
  MoraineMoment moment = { self->picture->moment.profile };
  g_autoptr (MoraineLineTable) table = NULL;

  if (sources.folders == NULL || self->trees[1]->len == 0)
    return TRUE;
  moment.index = g_array_index (self->trees[1], guint, 0);
  if ((table = moraine_line_table_new (&self->spec, MORAINE_LINES_OF_FUNCTIONS, &moment, NULL, NULL,
                                       error)) == NULL)
    return FALSE;
  if (!moraine_excerpts_add (html, table, moment.profile->timeline->measure, sources))
    moraine_markup_add (html, "<p class=dim>%s</p>", _ ("The source files were not found."));
  return TRUE;
}

static void
add_recording (const Report *self, GString *html, guint run)
{
  MoraineProfile *profile = get_profile (self, run);
  MoraineSight sight = moraine_sight_find (profile, self->spec.rules, TRUE);
  g_autoptr (GDateTime) date = g_date_time_new_from_unix_local (profile->file.written);
  g_autofree char *command = moraine_headline_title (profile);
  g_autoptr (GRegex) noise = g_regex_new ("^\\(none\\)$| ?--massif-out-file=\\S*", 0, 0, NULL);
  g_autofree char *options =
      g_regex_replace_literal (noise, profile->run.options, -1, 0, "", 0, NULL);

  g_string_append (html, "<p>");
  if (moraine_chart_has_other_run (&self->runs[run]))
    moraine_markup_add (html, "<b>%s</b> ", moraine_chart_get_label (&self->runs[run], run == 0));
  moraine_markup_take (html, "<code>%s</code><br>", moraine_text_hide_private (command));
  g_string_append (html, profile->run.engine == MORAINE_ENGINE_MASSIF ? "Massif" : "heaptrack");
  moraine_markup_take (html, " · %s", moraine_headline_contents (profile));
  moraine_markup_take (html, " · %s",
                       profile->file.written > 0 && date != NULL ? g_date_time_format (date, "%F")
                                                                 : NULL);
  moraine_markup_take (html, "<br>%s",
                       profile->run.has_counts ? moraine_headline_counts (profile) : NULL);
  moraine_markup_take (html, "<br><code class=dim>%s</code>", moraine_text_hide_private (options));
  MORAINE_BLIND_SPOTS_FOREACH (spot, sight.spots)
    moraine_markup_add (html, "<br><b class=up>%s</b>", moraine_sight_describe (sight, spot));
  if (sight.spots == 0)
    moraine_markup_add (html, "<br>%s", _ ("No blind spot is known."));
  if (self->trees[run]->len < profile->timeline->n_trees)
    moraine_markup_take (html, "<br>%s",
                         g_strdup_printf (
                             /* Translators: two counts */
                             _ ("To stay small, this report has %u of the %u trees."),
                             self->trees[run]->len, profile->timeline->n_trees));
  g_string_append (html, "</p>");
}

static void
add_footer (const Report *self, GString *html)
{
  gboolean is_of_two = self->runs[0].timeline != NULL;
  g_auto (GStrv) warnings = moraine_caveats_list_warnings (is_of_two ? get_profile (self, 0) : NULL,
                                                           get_profile (self, 1));

  moraine_markup_add (html, "<footer><h2>%s</h2>", _ ("How it was recorded"));
  for (guint run = !is_of_two; run < 2; run++)
    add_recording (self, html, run);
  for (guint i = 0; i < MAX_NOTES && warnings[i] != NULL; i++)
    moraine_markup_add (html, "<p class=up>%s</p>", warnings[i]);
  if (self->is_cut)
    moraine_markup_add (
        html, "<p>%s</p>",
        _ ("Large trees have lost their smallest rows. “More rows” adds those up."));
  moraine_markup_add (html, "<p class=dim>Moraine " MORAINE_VERSION "</p></footer>\n");
}

GBytes *
moraine_html_report_encode (const MorainePicture *picture, MoraineSources sources, GError **error)
{
  g_autoptr (GBytes) script = g_resource_lookup_data (moraine_report_get_resource (),
                                                      "/org/moraine/Moraine/report.js", 0, NULL);
  g_autoptr (GArray) trees_before = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) trees = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GString) body = g_string_new (NULL);
  g_auto (MoraineHeading) heading = { 0 };
  Report self = { picture,
                  { MORAINE_TREE_OWNERS, picture->analysis->rules, .is_for_display = TRUE },
                  { [1] = picture->chart },
                  { trees_before, trees } };
  GString *html;

  moraine_heading_init (&heading, picture);
  self.runs[1].growth = heading.growth;
  if (moraine_chart_has_other_run (&picture->chart))
    self.runs[0] = moraine_chart_get_before (&picture->chart);
  if (!add_changes (&self, body, error) || !add_trees (&self, body, error) ||
      !add_source (&self, body, sources, error))
    return NULL;

  add_head (html = g_string_new (NULL), heading.title, picture->chart.bands, script);
  add_heading (html, picture, &heading);
  moraine_figure_add (html, &self.runs[1], self.trees);
  moraine_markup_add (
      html, "<p class=\"hint needs-script\">%s <button id=whole hidden>%s</button></p>\n",
      _ ("Point for figures, click for that moment’s tree, drag to zoom. Keys: ← → + − 0"),
      _ ("Show the Whole Run"));
  add_footer (&self, g_string_append (html, body->str));
  g_string_append_printf (html, "<script>%s</script>\n</html>\n",
                          (const char *) g_bytes_get_data (script, NULL));
  return g_string_free_to_bytes (html);
}
