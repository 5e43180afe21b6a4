#include "analysis/listing.h"

#include <glib/gi18n.h>

#include "analysis/processes.h"
#include "analysis/runs.h"
#include "model/error.h"
#include "model/maths.h"
#include "reader/open/reader.h"
#include "reader/open/siblings.h"

#define MOST_WARNINGS 100

/* Finds the files that are snapshots of one run, and makes one profile of them. */

/* Whether it may be one of the snapshots that vgdb asked for. */
static gboolean
is_moment (const MoraineListed *listed)
{
  return listed->nth == 0 && listed->n_snapshots == 1 && listed->peak.time > 0 &&
         !listed->has_marked_peak && listed->warning == NULL && !listed->run.was_recorded;
}

/* Puts the moments of one run next to each other, in the order of time. */
static int
compare_runs (gconstpointer a, gconstpointer b)
{
  const MoraineListed *first = a;
  const MoraineListed *second = b;
  int order = MORAINE_COMPARE (is_moment (first), is_moment (second));

  order = order != 0 ? order : strcmp (first->run.command, second->run.command);
  order = order != 0 ? order : strcmp (first->run.options, second->run.options);
  return order != 0 ? order : MORAINE_COMPARE (first->run.time_unit, second->run.time_unit);
}

static int
compare_moments (gconstpointer a, gconstpointer b)
{
  int order = compare_runs (a, b);

  return order != 0 ? order
                    : MORAINE_COMPARE (((const MoraineListed *) a)->peak.time,
                                       ((const MoraineListed *) b)->peak.time);
}

/* Two sizes at one time are two runs. */
static gboolean
are_one_run (const MoraineListed *moments, guint n)
{
  for (guint i = 1; i < n; i++)
    if (moments[i].peak.time == moments[i - 1].peak.time &&
        moments[i].peak.heap != moments[i - 1].peak.heap)
      return FALSE;
  return is_moment (moments) && moments[0].peak.time < moments[n - 1].peak.time;
}

/* Makes the first of the @n moments stand for all. */
static gboolean
merge_run (MoraineReadOptions options, MoraineListed *moments, guint n)
{
  g_auto (GStrv) parts = g_new0 (char *, n + 1);
  g_autoptr (MoraineProfile) profile = NULL;

  for (guint i = 0; i < n; i++)
    parts[i] = g_strdup (moments[i].path);
  options.parts = (const char *const *) parts;
  if ((profile = moraine_reader_open (parts[0], NULL, &options, NULL)) == NULL)
    return FALSE;
  moraine_listed_clear (moments);
  *moments = moraine_listed_describe (profile, parts[0]);
  moments->parts = g_steal_pointer (&parts);
  moments->pid = 0;
  return TRUE;
}

/* @profiles is an array of MoraineListed, whose order is lost. */
static void
snapshot_files_merge (GArray *profiles, const MoraineReadOptions *options)
{
  g_array_sort (profiles, compare_moments);
  for (guint first = 0, n; first < profiles->len; first += n)
    {
      MoraineListed *moments = &g_array_index (profiles, MoraineListed, first);

      for (n = 1; first + n < profiles->len && compare_runs (moments, moments + n) == 0; n++)
        ;
      if (are_one_run (moments, n) && merge_run (*options, moments, n))
        {
          g_array_remove_range (profiles, first + 1, n - 1);
          n = 1;
        }
    }
}

typedef struct
{
  GArray *profiles;
  GPtrArray *warnings;
  MoraineReadOptions options;
  const char *path;  /* that is being read */
  const char *stamp; /* of that, before it was read */
  MoraineListingRequest request;
  MoraineRuns runs;
  gboolean has_news; /* so the deltas of the earlier listing no longer hold */
  GHashTable *known; /* by path: the MoraineListed of plain files that were read before */
} Work;

static void
warn (Work *work, const char *text)
{
  if (text != NULL && work->warnings->len < MOST_WARNINGS)
    g_ptr_array_add (work->warnings, g_strdup (text));
}

/* Takes @listed, which describes @profile, or else is a copy of what is @known. */
static void
add_listed (Work *work, MoraineListed listed, MoraineProfile *profile, const MoraineListed *known)
{
  if (work->request.command != NULL && !g_str_equal (listed.run.command, work->request.command))
    {
      moraine_listed_clear (&listed);
      return;
    }
  listed.stamp = g_strdup (work->stamp);
  listed.position = work->profiles->len;
  listed.delta =
      known != NULL && work->request.rules != NULL ? moraine_delta_ref (known->delta) : NULL;
  g_array_append_val (work->profiles, listed);
  work->has_news |= known == NULL;
  if (work->request.rules != NULL && known != NULL)
    moraine_runs_pass (&work->runs, work->profiles);
  else if (work->request.rules != NULL)
    moraine_runs_add (&work->runs, work->profiles, profile);
  warn (work, g_array_index (work->profiles, MoraineListed, listed.position).warning);
}

static void
add_profile (gpointer data, MoraineProfile *profile, const GError *error)
{
  Work *work = data;

  if (profile != NULL)
    add_listed (work, moraine_listed_describe (profile, work->path), profile, NULL);
  else
    warn (work, error->message);
}

/* A text that changes with the file; or NULL. */
static char *
make_stamp (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, "etag::value,standard::size", 0, NULL, NULL);

  return info != NULL ? g_strdup_printf ("%s %" G_GOFFSET_FORMAT, g_file_info_get_etag (info),
                                         g_file_info_get_size (info))
                      : NULL;
}

static gboolean
still_holds (const Work *work, const MoraineListed *known)
{
  const MoraineRules *rules = work->request.earlier != NULL ? work->request.earlier->rules : NULL;

  return work->stamp != NULL && g_strcmp0 (known->stamp, work->stamp) == 0 &&
         (work->request.rules == NULL ||
          (rules != NULL && moraine_rules_are_alike (rules, work->request.rules) &&
           !work->has_news && known->position == work->profiles->len));
}

/* Unless it @is_expected to be a profile, it is no fault if the file is something else. */
static void
add_file (Work *work, const char *path, gboolean is_expected)
{
  const MoraineListed *known = g_hash_table_lookup (work->known, path);
  g_autofree char *stamp = make_stamp (path);
  g_autoptr (GError) error = NULL;

  work->path = path;
  work->stamp = stamp;
  if (known != NULL && still_holds (work, known))
    add_listed (work, moraine_listed_copy (known), NULL, known);
  else if (!g_cancellable_is_cancelled (work->options.cancellable) &&
           !moraine_reader_open_each (path, NULL, add_profile, work, &work->options, &error) &&
           (is_expected || !g_error_matches (error, MORAINE_ERROR, MORAINE_ERROR_NOT_A_PROFILE)))
    warn (work, error->message);
  work->stamp = NULL;
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strverscmp (*(const char *const *) a, *(const char *const *) b);
}

static void
list_folder (Work *work, const char *path, GPtrArray *files)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GDir) folder = g_dir_open (path, 0, &error);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  if (folder == NULL)
    warn (work, error->message);
  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;)
    g_ptr_array_add (names, g_strdup (name));
  g_ptr_array_sort (names, compare_names);
  for (guint i = 0; i < names->len; i++)
    {
      const char *name = names->pdata[i];
      g_autofree char *file = g_build_filename (path, name, NULL);

      if (*name != '.' && g_file_test (file, G_FILE_TEST_IS_REGULAR))
        g_ptr_array_add (files, g_steal_pointer (&file));
    }
}

static int
compare_positions (gconstpointer a, gconstpointer b)
{
  return MORAINE_COMPARE (((const MoraineListed *) a)->position,
                          ((const MoraineListed *) b)->position);
}

/* Most must be of one program, and no two may be processes of one run. */
static gboolean
are_runs (const GArray *profiles)
{
  const MoraineListed *all = (const MoraineListed *) profiles->data;
  guint n_alike = 0;

  for (guint i = 1; i < profiles->len; i++)
    {
      g_autofree char *program = moraine_run_get_program (all[i].run.command);
      g_autofree char *before = moraine_run_get_program (all[i - 1].run.command);

      n_alike += g_str_equal (program, before);
      if (all[i].parts != NULL ||
          (all[i].pid > 0 && g_str_equal (all[i].run.options, all[i - 1].run.options) &&
           (all[i].run.was_recorded || ABS (all[i].written - all[i - 1].written) <= 1)))
        return FALSE;
    }
  return 2 * n_alike >= profiles->len;
}

static int
compare_peaks (gconstpointer a, gconstpointer b)
{
  const MoraineListed *first = a;
  const MoraineListed *second = b;
  int order = MORAINE_COMPARE (moraine_snapshot_total (&second->peak),
                               moraine_snapshot_total (&first->peak));

  order = order != 0 ? order : strcmp (first->name, second->name);
  return order != 0 ? order : MORAINE_COMPARE (first->nth, second->nth);
}

static Work
begin (GCancellable *cancellable)
{
  Work work = { g_array_new (FALSE, FALSE, sizeof (MoraineListed)),
                g_ptr_array_new_null_terminated (1, NULL, TRUE),
                { .cancellable = cancellable },
                .known = g_hash_table_new (g_str_hash, g_str_equal) };

  g_array_set_clear_func (work.profiles, moraine_listed_clear);
  return work;
}

static MoraineListing *
finish (Work *work, const char *name, GError **error)
{
  g_autoptr (MoraineListing) self = g_atomic_rc_box_new0 (MoraineListing);
  gboolean has_cause = work->warnings->len > 0 && !g_file_test (name, G_FILE_TEST_IS_DIR);

  g_hash_table_unref (work->known);
  moraine_runs_clear (&work->runs);
  if (work->request.rules == NULL)
    snapshot_files_merge (work->profiles, &work->options);
  g_array_sort (work->profiles, compare_positions);
  for (guint i = 1; i < work->profiles->len; i++)
    {
      MoraineListed *two = &g_array_index (work->profiles, MoraineListed, i - 1);

      if (g_strcmp0 (two[0].path, two[1].path) == 0)
        two[0].shares_path = two[1].shares_path = TRUE;
      if (two[1].nth > 1 && g_str_equal (two[0].name, two[1].name))
        two[0].shares_name = two[1].shares_name = TRUE;
    }
  self->rules = moraine_rules_ref (work->request.rules);
  self->is_of_runs = self->rules != NULL || (work->request.finds_runs && are_runs (work->profiles));
  if (!self->is_of_runs)
    g_array_sort (work->profiles, compare_peaks);
  self->profiles = work->profiles;
  self->warnings = (GStrv) g_ptr_array_free (work->warnings, FALSE);
  if (g_cancellable_set_error_if_cancelled (work->options.cancellable, error))
    return NULL;
  if (self->profiles->len > 0)
    return g_steal_pointer (&self);

  g_set_error_literal (error, MORAINE_ERROR, MORAINE_ERROR_NOT_A_PROFILE,
                       has_cause ? self->warnings[0]
                                 : _ ("no file right in this folder is a profile"));
  if (!has_cause)
    moraine_error_locate (error, name, 0);
  return NULL;
}

MoraineListing *
moraine_listing_new (const MoraineListingRequest *request, GCancellable *cancellable,
                     GError **error)
{
  Work work = begin (cancellable);
  const MoraineListing *earlier = request->earlier;
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);

  work.request = *request;
  work.runs = (MoraineRuns){ request->rules, &work.options };
  for (guint i = 0; earlier != NULL && i < earlier->profiles->len; i++)
    if (!moraine_listing_get (earlier, i)->shares_path &&
        moraine_listing_get (earlier, i)->path != NULL &&
        moraine_listing_get (earlier, i)->parts == NULL)
      g_hash_table_insert (work.known, moraine_listing_get (earlier, i)->path,
                           (gpointer) moraine_listing_get (earlier, i));
  for (char **path = request->paths; *path != NULL; path++)
    if (g_file_test (*path, G_FILE_TEST_IS_DIR))
      list_folder (&work, *path, files);
    else
      g_ptr_array_add (files, g_strdup (*path));
  if (request->rules != NULL || request->finds_runs)
    files = moraine_processes_keep_largest (files, request->rules != NULL ? 1 : 2);
  for (guint i = 0; i < files->len; i++)
    add_file (
        &work, files->pdata[i],
        request->rules != NULL ||
            g_strv_contains ((const char *const *) request->paths, files->pdata[i]) ||
            g_regex_match_simple ("(massif|heaptrack)[^/]*$", files->pdata[i], G_REGEX_RAW, 0));
  return finish (&work, request->paths[0], error);
}

MoraineListing *
moraine_listing_new_for_text (GBytes *text, const char *name, GCancellable *cancellable,
                              GError **error)
{
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_bytes (text);
  Work work = begin (cancellable);
  MoraineListing *self;

  moraine_reader_open_each (name, stream, add_profile, &work, &work.options, NULL);
  if ((self = finish (&work, name, error)) != NULL)
    self->text = g_bytes_ref (text);
  return self;
}

MoraineListing *
moraine_listing_new_for_siblings (const MoraineProfile *profile, const char *path,
                                  GCancellable *cancellable, GError **error)
{
  g_auto (GStrv) siblings = moraine_siblings_find (profile, path, cancellable);
  Work work;

  if (*siblings == NULL)
    return NULL;

  work = begin (cancellable);
  for (char **sibling = siblings; *sibling != NULL; sibling++)
    add_file (&work, *sibling, TRUE);
  add_listed (&work, moraine_listed_describe (profile, path), NULL, NULL);
  return finish (&work, path, error);
}

GStrv
moraine_listing_list_paths (const MoraineListing *self)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  for (guint i = 0; i < self->profiles->len; i++)
    if (i == 0 ||
        !g_str_equal (moraine_listing_get (self, i)->path, moraine_listing_get (self, i - 1)->path))
      g_strv_builder_add (paths, moraine_listing_get (self, i)->path);
  return g_strv_builder_end (paths);
}

static void
clear (gpointer data)
{
  MoraineListing *self = data;

  g_array_unref (self->profiles);
  g_strfreev (self->warnings);
  moraine_rules_unref (self->rules);
  g_clear_pointer (&self->text, g_bytes_unref);
}

MORAINE_DEFINE_REFERENCES (MoraineListing, moraine_listing, clear)
