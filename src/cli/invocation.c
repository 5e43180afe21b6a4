#include "config.h"

#include "cli/invocation.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "analysis/findings/caveats.h"
#include "analysis/listing.h"
#include "analysis/loading.h"
#include "analysis/owners/suppressions.h"
#include "analysis/processes.h"
#include "cli/arguments.h"
#include "model/error.h"
#include "model/text.h"
#include "reader/open/reader.h"
#include "reader/profile.h"

#define INTERVAL (200 * G_TIME_SPAN_MILLISECOND)
#define CLEAR_LINE "\r\033[K"

/* Shows how far reading has come, if standard error is a terminal and the work takes a while. */
typedef struct
{
  MoraineProgress progress;
  GAsyncQueue *stop;
  GThread *thread;
} Ticker;

static gpointer
tick (gpointer data)
{
  Ticker *self = data;
  gboolean shown = FALSE;

  for (; g_async_queue_timeout_pop (self->stop, INTERVAL) == NULL; shown = TRUE)
    {
      double fraction = moraine_progress_get_fraction (&self->progress);

      fprintf (stderr, CLEAR_LINE "%s", _ ("Reading…"));
      if (fraction >= 0)
        fprintf (stderr, " %.0f%%", 100 * fraction);
    }
  if (shown)
    fputs (CLEAR_LINE, stderr);
  return NULL;
}

/* Sets the progress of @options until the ticker is stopped. */
static Ticker *
ticker_start (MoraineReadOptions *options)
{
  Ticker *self = g_new0 (Ticker, 1);

  if (isatty (STDERR_FILENO))
    {
      options->progress = &self->progress;
      self->stop = g_async_queue_new ();
      self->thread = g_thread_new ("ticker", tick, self);
    }
  return self;
}

/* Clears the line, and frees the ticker. */
static void
ticker_stop (Ticker *self)
{
  if (self->thread != NULL)
    {
      g_async_queue_push (self->stop, self);
      g_thread_join (self->thread);
      g_async_queue_unref (self->stop);
    }
  g_free (self);
}

typedef struct
{
  char *format;
  char *grouping;
  char *charging;
  char *measure;
  GStrv allocators;
  GStrv libraries;
  GStrv my_code;
  gboolean no_built_in;
  int n_bands;
  GStrv nths;
  GStrv suppressions;
  char *from;
  char *to;
} Shared;

static void
shared_clear (Shared *shared)
{
  g_free (shared->format);
  g_free (shared->grouping);
  g_free (shared->charging);
  g_free (shared->measure);
  g_strfreev (shared->allocators);
  g_strfreev (shared->libraries);
  g_strfreev (shared->my_code);
  g_strfreev (shared->nths);
  g_strfreev (shared->suppressions);
  g_free (shared->from);
  g_free (shared->to);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Shared, shared_clear)

static const char *
describe_operands (MoraineCommandFlags flags)
{
  if (flags & MORAINE_TAKES_PROGRAM)
    return "-- PROGRAM [ARGUMENT…]";
  if (flags & MORAINE_TAKES_PATHS)
    return "PATH…";
  return flags & MORAINE_TAKES_TWO_FILES ? "OLD [NEW]" : "FILE";
}

static void
add_shared_entries (GOptionContext *context, MoraineInvocation *self, Shared *shared)
{
  MoraineCommandFlags flags = self->command->flags;
  const GOptionEntry format[] = {
    { "format", 0, 0, G_OPTION_ARG_FILENAME, &shared->format,
      N_ ("How to write the result (default: text)"),
      flags & MORAINE_TAKES_MARKDOWN ? "text|json|csv|markdown" : "text|json|csv" },
    G_OPTION_ENTRY_NULL,
  };
  const GOptionEntry owners[] = {
    { "charge-to", 0, 0, G_OPTION_ARG_FILENAME, &shared->charging,
      N_ ("Whose functions own the bytes (default: my-code)"), "any-code|my-code" },
    { "group-by", 0, 0, G_OPTION_ARG_FILENAME, &shared->grouping,
      N_ ("What makes one owner (default: function)"), "function|line|file" },
    { "alloc-fn", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &shared->allocators,
      N_ ("Charge these functions’ bytes to their callers; repeatable"), "GLOB" },
    { "library", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &shared->libraries,
      N_ ("Under my-code, these functions are not yours; repeatable"), "GLOB" },
    { "my-code", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &shared->my_code,
      N_ ("Under my-code, these functions are yours; repeatable"), "GLOB" },
    { "no-default-alloc-fns", 0, 0, G_OPTION_ARG_NONE, &shared->no_built_in,
      N_ ("Turn the built-in allocator rules off"), NULL },
    { "bands", 0, 0, G_OPTION_ARG_INT, &shared->n_bands,
      N_ ("How many owners to name (default: 10)"), "N" },
    G_OPTION_ENTRY_NULL,
  };
  const GOptionEntry measure[] = {
    { "measure", 0, 0, G_OPTION_ARG_FILENAME, &shared->measure,
      N_ ("What to add up, in a file of heaptrack (default: bytes, those in use)"),
      "bytes|allocations|temporary|allocated|blocks" },
    G_OPTION_ENTRY_NULL,
  };
  const GOptionEntry suppressions[] = {
    { "suppressions", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &shared->suppressions,
      N_ ("Known leaks, as lines of leak:PATTERN; repeatable"), "FILE" },
    G_OPTION_ENTRY_NULL,
  };
  const GOptionEntry range[] = {
    { "from", 0, 0, G_OPTION_ARG_FILENAME, &shared->from,
      N_ ("Start at this time, in the profile’s unit"), "TIME" },
    { "to", 0, 0, G_OPTION_ARG_FILENAME, &shared->to, N_ ("End at this time"), "TIME" },
    G_OPTION_ENTRY_NULL,
  };
  const GOptionEntry choice[] = {
    { "profile", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &shared->nths,
      N_ ("Which one to read, if FILE holds several; the first is 1. Give it twice for two files"),
      "N" },
    G_OPTION_ENTRY_NULL,
  };
  const GOptionEntry files[] = {
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->files, NULL,
      describe_operands (flags) },
    G_OPTION_ENTRY_NULL,
  };

  if (flags & MORAINE_TAKES_FORMAT)
    g_option_context_add_main_entries (context, format, GETTEXT_PACKAGE);
  if (flags & MORAINE_TAKES_MEASURE)
    g_option_context_add_main_entries (context, measure, GETTEXT_PACKAGE);
  if (flags & (MORAINE_TAKES_RANGE | MORAINE_CROPS))
    g_option_context_add_main_entries (context, range, GETTEXT_PACKAGE);
  if (flags & MORAINE_TAKES_SUPPRESSIONS)
    g_option_context_add_main_entries (context, suppressions, GETTEXT_PACKAGE);
  if (flags & MORAINE_TAKES_OWNERS)
    g_option_context_add_main_entries (context, owners, GETTEXT_PACKAGE);
  if (!(flags & (MORAINE_TAKES_PROGRAM | MORAINE_TAKES_PATHS)))
    g_option_context_add_main_entries (context, choice, GETTEXT_PACKAGE);
  g_option_context_add_main_entries (context, files, GETTEXT_PACKAGE);
}

static gboolean
check_files (const MoraineInvocation *self, GError **error)
{
  guint n_files = self->files != NULL ? g_strv_length (self->files) : 0;

  if (self->command->flags & MORAINE_TAKES_PROGRAM)
    return TRUE;
  if (n_files == 0)
    return moraine_arguments_refuse (error, _ ("no profile is given; see “%s --help”"),
                                     g_get_prgname ());
  if (n_files > (self->command->flags & MORAINE_TAKES_TWO_FILES ? 2 : 1) &&
      !(self->command->flags & MORAINE_TAKES_PATHS))
    return moraine_arguments_refuse (error, _ ("too many files are given; see “%s --help”"),
                                     g_get_prgname ());
  return TRUE;
}

static gboolean
make_rules (MoraineInvocation *self, const Shared *shared, GError **error)
{
  guint grouping = MORAINE_GROUP_BY_FUNCTION;
  guint charging = MORAINE_CHARGE_MY_CODE;
  g_autoptr (GStrvBuilder) patterns = g_strv_builder_new ();
  g_auto (GStrv) known_leaks = NULL;

  for (char **path = shared->suppressions; path != NULL && *path != NULL; path++)
    if (!moraine_suppressions_read (*path, patterns, error))
      return FALSE;
  known_leaks = g_strv_builder_end (patterns);
  if (!moraine_arguments_read_choice ("--group-by", shared->grouping,
                                      (const char *[]){ "function", "line", "file", NULL },
                                      &grouping, error) ||
      !moraine_arguments_read_choice ("--charge-to", shared->charging,
                                      (const char *[]){ "any-code", "my-code", NULL }, &charging,
                                      error) ||
      !moraine_arguments_read_choice ("--measure", shared->measure, moraine_measure_names,
                                      &self->read.measure, error) ||
      !moraine_arguments_check_patterns ("--alloc-fn", shared->allocators, error) ||
      !moraine_arguments_check_patterns ("--library", shared->libraries, error) ||
      !moraine_arguments_check_patterns ("--my-code", shared->my_code, error))
    return FALSE;

  self->rules = moraine_rules_new (&(MoraineRulesOptions){
      charging, grouping, (const char *const *) shared->allocators,
      (const char *const *) shared->libraries, (const char *const *) shared->my_code,
      shared->no_built_in, self->read.measure, (const char *const *) known_leaks });
  return TRUE;
}

static gboolean
read_nths (MoraineInvocation *self, GStrv texts, GError **error)
{
  for (guint i = 0; texts != NULL && texts[i] != NULL; i++)
    {
      guint64 nth;

      if (i >= G_N_ELEMENTS (self->nths) ||
          !g_ascii_string_to_unsigned (texts[i], 10, 1, G_MAXINT, &nth, NULL))
        return moraine_arguments_refuse (
            error, _ ("--profile cannot be “%s”; it is a number from 1, once for each file"),
            texts[i]);
      self->nths[i] = nth;
    }
  return TRUE;
}

static gboolean
read_time (const char *option, const char *text, double *time, GError **error)
{
  return text == NULL || moraine_format_parse_number (text, time) ||
         moraine_arguments_refuse (
             error,
             /* Translators: an option, and what was typed */
             _ ("%s cannot be “%s”; it is a time in the profile’s unit, such as 1500000 or 1.5e6"),
             option, text);
}

static gboolean
apply_shared (MoraineInvocation *self, Shared *shared, GError **error)
{
  const char *formats[] = { "text", "json", "csv",
                            self->command->flags & MORAINE_TAKES_MARKDOWN ? "markdown" : NULL,
                            NULL };
  guint format = MORAINE_FORMAT_TEXT;

  self->range = (MoraineRange){ -INFINITY, INFINITY };
  if (!read_time ("--from", shared->from, &self->range.from, error) ||
      !read_time ("--to", shared->to, &self->range.to, error) ||
      !moraine_arguments_read_choice ("--format", shared->format, formats, &format, error) ||
      !make_rules (self, shared, error) || !read_nths (self, shared->nths, error) ||
      !moraine_arguments_check_range ("--bands", shared->n_bands, 1, MORAINE_MAX_BANDS, error))
    return FALSE;

  self->n_bands = shared->n_bands;
  self->document =
      (MoraineDocument){ .output = &self->output, .format = format, .measure = self->read.measure };
  self->has_charging = shared->charging != NULL;
  self->read.check_all = (self->command->flags & MORAINE_CHECKS_ALL) != 0;

  if (!moraine_document_is_for_people (&self->document) ||
      (self->command->flags & MORAINE_IGNORES_LOCALE))
    {
      setlocale (LC_NUMERIC, "C");
      setlocale (LC_MESSAGES, "C");
    }
  return TRUE;
}

gboolean
moraine_invocation_parse (MoraineInvocation *self, const GOptionEntry *entries, GError **error)
{
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_autofree char *example = g_strdup_printf ("%s\n  moraine-cli %s %s\n", _ ("Example:"),
                                              self->command->name, self->command->example);
  g_auto (GStrv) arguments = g_strdupv (self->arguments);
  g_auto (Shared) shared = { .n_bands = MORAINE_DEFAULT_BANDS };

  g_option_context_set_summary (context, _ (self->command->summary));
  g_option_context_set_description (context, example);
  g_option_context_set_strict_posix (context, (self->command->flags & MORAINE_TAKES_PROGRAM) != 0);
  if (entries != NULL)
    g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  if (self->more_entries != NULL)
    g_option_context_add_main_entries (context, self->more_entries, GETTEXT_PACKAGE);
  add_shared_entries (context, self, &shared);

  return g_option_context_parse_strv (context, &arguments, error) && check_files (self, error) &&
         apply_shared (self, &shared, error);
}

void
moraine_invocation_clear (MoraineInvocation *self)
{
  g_clear_pointer (&self->files, g_strfreev);
  g_clear_pointer (&self->rules, moraine_rules_unref);
  moraine_output_clear (&self->output);
}

void
moraine_invocation_complain (const char *message)
{
  g_autofree char *line = moraine_text_clean (message, strlen (message));

  fprintf (stderr, "moraine-cli: %s\n", line);
}

void
moraine_invocation_warn (const char *name, guint64 line, const char *text)
{
  g_autoptr (GError) warning =
      g_error_new (MORAINE_ERROR, MORAINE_ERROR_DAMAGED,
                   /* Translators: precedes what is wrong with a file that could still be read */
                   _ ("warning: %s"), text);

  if (name != NULL)
    moraine_error_locate (&warning, name, line);
  moraine_invocation_complain (warning->message);
}

gboolean
moraine_invocation_need_counts (const MoraineProfile *profile, const char *option, GError **error)
{
  if (profile->run.has_counts)
    return TRUE;
  moraine_arguments_refuse (
      error,
      /* Translators: %s is an option */
      _ ("%s needs every allocation, and Massif only measures now and then; record "
         "with “moraine-cli record --with=heaptrack”"),
      option);
  moraine_error_locate (error, profile->name, 0);
  return FALSE;
}

static gboolean
pass_on_warnings (const MoraineInvocation *self, const MoraineProfile *profile, GError **error)
{
  const MoraineWarning *warnings = (const MoraineWarning *) profile->warnings->data;

  if (self->read.measure != MORAINE_MEASURE_BYTES &&
      !moraine_invocation_need_counts (profile, "--measure", error))
    return FALSE;
  for (guint i = 0; i < profile->warnings->len; i++)
    if (warnings[i].data_lost && (self->command->flags & MORAINE_REFUSES_DAMAGE))
      {
        moraine_arguments_refuse (error, _ ("%s; a damaged profile cannot be checked"),
                                  warnings[i].text);
        moraine_error_locate (error, profile->name, warnings[i].line);
        return FALSE;
      }
  for (guint i = 0; i < profile->warnings->len; i++)
    moraine_invocation_warn (profile->name, warnings[i].line, warnings[i].text);
  MORAINE_BLIND_SPOTS_FOREACH (
      spot, self->command->flags & MORAINE_REFUSES_DAMAGE ? 0 : profile->run.blind_spots)
    moraine_invocation_warn (profile->name, 0, moraine_blind_spots_describe (spot));
  return TRUE;
}

/* A folder whose snapshot files make one timeline stands for that. Any other is left to be refused.
 */
static MoraineListing *
look_into_folder (const char **path, MoraineReadOptions *options)
{
  MoraineListing *listing =
      g_file_test (*path, G_FILE_TEST_IS_DIR)
          ? moraine_listing_new (&(MoraineListingRequest){ (char *[]){ (char *) *path, NULL } },
                                 NULL, NULL)
          : NULL;

  if (listing != NULL && listing->profiles->len == 1 &&
      moraine_listing_get (listing, 0)->parts != NULL)
    {
      *path = moraine_listing_get (listing, 0)->path;
      options->parts = (const char *const *) moraine_listing_get (listing, 0)->parts;
    }
  return listing;
}

/* Of two files, each may have its own choice of profile. */
static MoraineReadOptions
get_options_for_next_file (MoraineInvocation *self)
{
  MoraineReadOptions options = self->read;

  options.nth = self->nths[MIN (self->n_opened, G_N_ELEMENTS (self->nths) - 1)];
  self->n_opened++;
  return options;
}

gboolean
moraine_invocation_narrow (const MoraineInvocation *self, MoraineTimeUnit unit, MoraineRange *range,
                           GError **error)
{
  double ticks = moraine_time_unit_get_ticks (unit);

  *range = moraine_range_intersect (
      *range, (MoraineRange){ self->range.from * ticks, self->range.to * ticks });
  return range->from < range->to ||
         moraine_arguments_refuse (error, _ ("no part of the run lies between --from and --to"));
}

static gboolean
crops (const MoraineInvocation *self)
{
  return (self->command->flags & MORAINE_CROPS) &&
         (isfinite (self->range.from) || isfinite (self->range.to));
}

static gboolean
find_part (const MoraineInvocation *self, const MoraineProfile *profile, MoraineRange *range,
           GError **error)
{
  guint first;
  guint last;

  *range = moraine_timeline_get_extent (profile->timeline);
  if (moraine_invocation_narrow (self, profile->timeline->unit, range, error) &&
      (moraine_timeline_find_ends (profile->timeline, *range, &first, &last) ||
       moraine_arguments_refuse (error, _ ("no snapshot lies between --from and --to"))))
    return TRUE;
  moraine_error_locate (error, profile->name, 0);
  return FALSE;
}

MoraineProfile *
moraine_invocation_open (MoraineInvocation *self, const char *path, GError **error)
{
  MoraineReadOptions options = get_options_for_next_file (self);
  G_GNUC_UNUSED g_autoptr (MoraineListing) folder = look_into_folder (&path, &options);
  Ticker *ticker = ticker_start (&options);
  g_autoptr (MoraineProfile) profile = moraine_reader_open (path, NULL, &options, error);
  MoraineRange range;

  ticker_stop (ticker);
  if (profile == NULL || !pass_on_warnings (self, profile, error))
    return NULL;
  if (!crops (self))
    return g_steal_pointer (&profile);
  return find_part (self, profile, &range, error) ? moraine_profile_crop (profile, range) : NULL;
}

MoraineAnalysis *
moraine_invocation_analyse (MoraineInvocation *self, const char *path, GError **error)
{
  MoraineReadOptions options = get_options_for_next_file (self);
  G_GNUC_UNUSED g_autoptr (MoraineListing) folder = look_into_folder (&path, &options);
  Ticker *ticker = ticker_start (&options);
  g_autoptr (MoraineAnalysis) analysis =
      moraine_loading_open (path, self->rules, self->n_bands, &options, error);
  MoraineRange range;

  ticker_stop (ticker);
  if (analysis == NULL || !pass_on_warnings (self, analysis->profile, error))
    return NULL;
  if (!crops (self))
    return g_steal_pointer (&analysis);
  return find_part (self, analysis->profile, &range, error)
             ? moraine_analysis_crop (analysis, range)
             : NULL;
}

void
moraine_invocation_warn_of_caveats (const MoraineProfile *baseline, const MoraineProfile *profile)
{
  g_auto (GStrv) caveats = moraine_caveats_find (baseline, profile);

  for (char **caveat = caveats; *caveat != NULL; caveat++)
    moraine_invocation_warn (NULL, 0, *caveat);
}

void
moraine_invocation_choose_process (char **path)
{
  g_autofree char *first = *path;
  g_autofree char *text = NULL;

  *path = moraine_processes_find_largest (first);
  /* Translators: %s is a file's name */
  text =
      g_strdup_printf (_ ("this run has several processes; its largest, %s, is compared"), *path);
  if (!g_str_equal (*path, first))
    moraine_invocation_warn (first, 0, text);
}
