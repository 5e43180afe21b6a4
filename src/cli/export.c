#include "analysis/bands/band-order.h"
#include "analysis/findings/comparison.h"
#include "cli/arguments.h"
#include "cli/band-options.h"
#include "cli/command.h"
#include "cli/destination.h"
#include "model/text.h"
#include "render/image.h"
#include "report/html-report.h"

typedef struct
{
  char *path;
  char *format;
  char *size;
  char *runtime;
  char *view;
  char *snapshot;
  char *search;
  char *baseline;
  char *title;
  char *labels;
  char *source;
  gboolean dark;
  gboolean no_resident;
} Options;

static void
options_clear (Options *options)
{
  char *texts[] = { options->path,  options->format,   options->size,   options->runtime,
                    options->view,  options->snapshot, options->search, options->baseline,
                    options->title, options->labels,   options->source };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    g_free (texts[i]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

static gboolean
read_format (const Options *options, guint *format, GError **error)
{
  *format = MORAINE_IMAGE_PNG;
  if (options->format != NULL)
    return moraine_arguments_read_choice ("--format", options->format, moraine_image_formats,
                                          format, error);
  if (moraine_destination_is_stream (options->path))
    {
      moraine_image_format_from_path (options->path, format, NULL);
      return TRUE;
    }
  return moraine_image_format_from_path (options->path, format, error);
}

static gboolean
read_size (const char *text, MorainePicture *picture, GError **error)
{
  g_auto (GStrv) sides = text != NULL ? g_strsplit_set (text, "xX", -1) : NULL;
  guint64 width;
  guint64 height;

  if (text == NULL)
    return TRUE;
  if (g_strv_length (sides) != 2 ||
      !g_ascii_string_to_unsigned (sides[0], 10, MORAINE_PICTURE_MIN_SIDE, MORAINE_PICTURE_MAX_SIDE,
                                   &width, NULL) ||
      !g_ascii_string_to_unsigned (sides[1], 10, MORAINE_PICTURE_MIN_SIDE, MORAINE_PICTURE_MAX_SIDE,
                                   &height, NULL))
    return moraine_arguments_refuse (
        error,
        /* Translators: what was typed, and two numbers of pixels */
        _ ("--size cannot be “%s”; it is like 1200x675, with each side from %d to %d"), text,
        MORAINE_PICTURE_MIN_SIDE, MORAINE_PICTURE_MAX_SIDE);
  picture->width = (int) width;
  picture->height = (int) height;
  return TRUE;
}

/* Two names, or two NULLs. */
static GStrv
read_labels (const Options *options, GError **error)
{
  g_autofree char *text = options->labels != NULL
                              ? moraine_text_clean (options->labels, strlen (options->labels))
                              : NULL;

  if (text == NULL)
    return g_new0 (char *, 2);
  if (options->baseline != NULL && g_regex_match_simple ("^[^,]+,[^,]+$", text, 0, 0))
    return g_strsplit (text, ",", 2);
  moraine_arguments_refuse (error, _ ("--labels needs --baseline, and is like main,patched"));
  return NULL;
}

static gboolean
check_report (const Options *options, const MoraineInvocation *invocation,
              MoraineImageFormat format, GError **error)
{
  if (options->source != NULL &&
      (format != MORAINE_IMAGE_HTML || !g_file_test (options->source, G_FILE_TEST_IS_DIR)))
    return moraine_arguments_refuse (error,
                                     _ ("--source is a folder, and only for a report in HTML"));
  return format != MORAINE_IMAGE_HTML ||
         moraine_arguments_check_range ("--bands", (int) invocation->n_bands, 1,
                                        MORAINE_REPORT_MAX_BANDS, error);
}

/* A word such as "last" names a snapshot of each run, and a number one of the new run. Without
 * either, the pair lies in the range. */
static gboolean
choose_pair (const Options *options, MorainePicture *picture, GError **error)
{
  const char *text = options->snapshot;
  gboolean is_number = text != NULL && g_ascii_isdigit (*text);
  gboolean is_part =
      text == NULL && !moraine_range_equal (picture->chart.range,
                                            moraine_comparison_get_extent (
                                                picture->chart.baseline, picture->chart.timeline,
                                                picture->chart.shares_time));

  if (!moraine_arguments_read_snapshot (text, "peak", TRUE, &picture->moment, error) ||
      !moraine_arguments_read_snapshot (is_number ? NULL : text, "peak", TRUE, &picture->baseline,
                                        error))
    return FALSE;
  if (is_part)
    picture->moment.index =
        moraine_timeline_choose_snapshot (picture->chart.timeline, picture->chart.range);
  if (text == NULL || is_number)
    moraine_comparison_pair (is_number || is_part ? MORAINE_PAIR_SAME_POINT
                                                  : moraine_outcome_get_pairing (picture->outcome),
                             picture->chart.baseline, &picture->baseline.index,
                             picture->chart.timeline, &picture->moment.index);
  return TRUE;
}

static gboolean
choose_moments (const Options *options, MorainePicture *picture, gboolean needs_tree,
                GError **error)
{
  const MoraineTimeline *timeline = moraine_chart_get_outline (&picture->chart);

  if (picture->outcome != NULL)
    return choose_pair (options, picture, error);
  if (options->snapshot != NULL || timeline->n_trees == 0)
    return moraine_arguments_read_snapshot (options->snapshot, "peak", needs_tree, &picture->moment,
                                            error);

  picture->moment.index = moraine_timeline_choose_snapshot (timeline, picture->chart.range);
  if (needs_tree)
    picture->moment.index = moraine_timeline_nearest_tree (timeline, picture->moment.index);
  return TRUE;
}

static gboolean
save (MoraineInvocation *invocation, const Options *options, MorainePicture *picture,
      gboolean as_flame, MoraineImageFormat format, GError **error)
{
  const MoraineMoment *baseline = picture->baseline.profile != NULL ? &picture->baseline : NULL;
  MoraineRules *rules = picture->analysis->rules;
  MoraineTreeSpec top_down = { MORAINE_TREE_TOP_DOWN, rules, options->search,
                               .is_for_display = TRUE };
  g_autoptr (MoraineSeries) search = NULL;
  g_autoptr (MoraineSeries) before = NULL;
  g_autoptr (MoraineTree) flame = NULL;
  g_autoptr (GBytes) image = NULL;
  const char *folders[] = { options->source, NULL };

  if (!choose_moments (options, picture, as_flame, error))
    return FALSE;
  if (as_flame && (flame = moraine_derived_tree_new (&top_down, &picture->moment, baseline, NULL,
                                                     error)) == NULL)
    return FALSE;
  if (!as_flame && format != MORAINE_IMAGE_HTML && options->search != NULL &&
      (search = moraine_series_search (picture->moment.profile, rules, options->search,
                                       &invocation->read, error)) == NULL)
    return FALSE;
  if (search != NULL && baseline != NULL &&
      (before = moraine_series_search (baseline->profile, rules, options->search, &invocation->read,
                                       error)) == NULL)
    return FALSE;

  picture->chart.search_before = before;
  picture->chart.selected = picture->moment.index;
  picture->chart.search = search;
  picture->chart.search_text = options->search;
  picture->chart.baseline_index = picture->baseline.index;
  picture->flame =
      (MoraineFlame){ flame,        picture->chart.bands, 0,
                      MORAINE_NONE, options->search,      picture->analysis->unsplit != NULL };
  image =
      format == MORAINE_IMAGE_HTML
          ? moraine_html_report_encode (
                picture, (MoraineSources){ *folders != NULL ? folders : NULL, .is_confined = TRUE },
                error)
          : moraine_image_encode (picture, format, error);
  return image != NULL &&
         moraine_destination_write (options->path, &invocation->output,
                                    (MoraineFileContents){ .inputs = { picture->moment.profile,
                                                                       picture->baseline.profile },
                                                           moraine_atomic_file_put_bytes,
                                                           image },
                                    error);
}

static MoraineAnalysis *
analyse_baseline (MoraineInvocation *invocation, const char *path, const MoraineAnalysis *analysis,
                  GError **error)
{
  moraine_rules_unref (invocation->rules);
  invocation->rules = moraine_rules_ref (analysis->rules);
  return moraine_invocation_analyse (invocation, path, error);
}

static gboolean
run (MoraineInvocation *invocation, GError **error)
{
  g_auto (Options) options = { 0 };
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &options.path,
      N_ ("The file to write: .png, .svg, .pdf, or .html for a report"), "OUT" },
    { "format", 0, 0, G_OPTION_ARG_FILENAME, &options.format,
      N_ ("Its format, where its name tells none (default for a pipe: png)"), "png|svg|pdf|html" },
    { "size", 0, 0, G_OPTION_ARG_FILENAME, &options.size,
      N_ ("Its size in pixels (default: 1200x675)"), "WxH" },
    { "runtime", 0, 0, G_OPTION_ARG_FILENAME, &options.runtime,
      N_ ("The runtime’s own memory (default: hidden where it is over half of the peak)"),
      "show|hide" },
    { "dark", 0, 0, G_OPTION_ARG_NONE, &options.dark, N_ ("Use the dark style"), NULL },
    { "no-resident", 0, 0, G_OPTION_ARG_NONE, &options.no_resident,
      N_ ("Leave out the line of the resident size"), NULL },
    { "view", 0, 0, G_OPTION_ARG_FILENAME, &options.view, N_ ("What to draw (default: chart)"),
      "chart|flame" },
    { "snapshot", 0, 0, G_OPTION_ARG_FILENAME, &options.snapshot,
      N_ ("The snapshot of the legend or the flame graph"), "SNAPSHOT" },
    { "search", 0, 0, G_OPTION_ARG_STRING, &options.search,
      N_ ("Show the bytes with this text in a function, file or library"), "TEXT" },
    { "baseline", 0, 0, G_OPTION_ARG_FILENAME, &options.baseline,
      N_ ("An earlier run to compare with"), "FILE" },
    { "title", 0, 0, G_OPTION_ARG_FILENAME, &options.title,
      N_ ("The title (default: the headline)"), "TEXT" },
    { "labels", 0, 0, G_OPTION_ARG_FILENAME, &options.labels, N_ ("The names of the two runs"),
      "BEFORE,AFTER" },
    { "source", 0, 0, G_OPTION_ARG_FILENAME, &options.source,
      N_ ("Put source lines from this folder into the report"), "DIR" },
    G_OPTION_ENTRY_NULL,
  };
  MorainePicture picture = { .width = MORAINE_PICTURE_WIDTH, .height = MORAINE_PICTURE_HEIGHT };
  g_autoptr (MoraineAnalysis) analysis = NULL;
  g_autoptr (MoraineAnalysis) baseline = NULL;
  g_autoptr (MoraineOutcome) outcome = NULL;
  g_autoptr (MoraineBands) bands = NULL;
  g_autoptr (MoraineBands) stacked = NULL;
  g_auto (MoraineBandOptions) band_options = { 0 };
  MoraineBandChoice choice = { .is_for_chart = TRUE };
  g_auto (GStrv) labels = NULL;
  MoraineRange extent;
  MoraineImageFormat format;
  guint as_flame = FALSE;

  moraine_band_options_init (&band_options);
  invocation->more_entries = band_options.entries;
  if (!moraine_invocation_parse (invocation, entries, error))
    return FALSE;
  if (options.path == NULL)
    return moraine_arguments_refuse (error, _ ("no image is named; add -o chart.png"));
  if (options.baseline != NULL)
    {
      moraine_invocation_choose_process (&options.baseline);
      moraine_invocation_choose_process (invocation->files);
    }
  if (!read_format (&options, &format, error) || !read_size (options.size, &picture, error) ||
      (labels = read_labels (&options, error)) == NULL ||
      !check_report (&options, invocation, format, error) ||
      !moraine_arguments_read_choice (
          "--view", options.view, (const char *[]){ "chart", "flame", NULL }, &as_flame, error) ||
      !moraine_arguments_read_choice ("--runtime", options.runtime,
                                      (const char *[]){ "show", "hide", NULL },
                                      (guint *) &choice.hides_runtime, error) ||
      (analysis = moraine_band_options_analyse (&band_options, invocation, error)) == NULL ||
      (options.baseline != NULL &&
       (baseline = analyse_baseline (invocation, options.baseline, analysis, error)) == NULL))
    return FALSE;

  picture.title = options.title;
  picture.dark = options.dark;
  picture.analysis = analysis;
  picture.moment.profile = analysis->profile;
  picture.chart = (MoraineChart){ analysis->profile->timeline, .highlighted_band = MORAINE_NONE,
                                  .wants_resident = !options.no_resident };
  if (baseline != NULL)
    {
      moraine_invocation_warn_of_caveats (baseline->profile, analysis->profile);
      picture.baseline.profile = baseline->profile;
      picture.chart.labels[0] = labels[0];
      picture.chart.labels[1] = labels[1];
      picture.chart.baseline = baseline->profile->timeline;
      picture.chart.shares_time =
          moraine_comparison_shares_time (picture.chart.baseline, picture.chart.timeline, FALSE);
    }
  choice.range = extent = moraine_comparison_get_extent (
      picture.chart.baseline, picture.chart.timeline, picture.chart.shares_time);
  if (!moraine_invocation_narrow (invocation, picture.chart.timeline->unit, &choice.range, error))
    return FALSE;
  picture.chart.range = choice.range = moraine_range_clamp (choice.range, extent);
  if ((choice.before = baseline) != NULL)
    {
      choice.range_before = moraine_comparison_align (
          picture.chart.baseline, picture.chart.timeline, picture.chart.shares_time, choice.range);
      picture.outcome = outcome = moraine_range_equal (choice.range, extent)
                                      ? moraine_outcome_new (baseline, analysis)
                                      : moraine_outcome_new_for_ranges (
                                            baseline, choice.range_before, analysis, choice.range);
    }
  if (options.runtime == NULL)
    choice.hides_runtime =
        band_options.only == NULL && moraine_analysis_get_drowning (analysis) > 0;
  if (choice.hides_runtime && band_options.only == NULL && band_options.hidden == NULL)
    picture.hidden_runtime = moraine_analysis_get_drowning (analysis);
  if ((bands = moraine_band_options_choose (&band_options, analysis, choice, error)) == NULL)
    return FALSE;
  picture.chart.bands = stacked = moraine_band_order_stack (bands, NULL);
  return save (invocation, &options, &picture, (gboolean) as_flame, format, error);
}

const MoraineCommand moraine_export_command = {
  "export",
  N_ ("Draw the chart or a flame graph as PNG, SVG or PDF, or write a report in HTML"),
  "massif.out.4711 -o chart.png",
  MORAINE_TAKES_OWNERS | MORAINE_TAKES_MEASURE | MORAINE_TAKES_RANGE,
  run,
};
