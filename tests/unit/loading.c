/* Reading in steps, and following a file, end as one plain pass does. */
#include "analysis/loading.h"

#include <sys/mman.h>
#include <unistd.h>

#include "reader/open/reader.h"
#include "reader/recording-lock.h"
#include "recorder/compress.h"
#include "support.h"

#define N_BANDS 3

typedef struct
{
  int fd;
  char path[32];
  MoraineReader *reader;
  MoraineLoading loading;
  guint n_updates;
} File;

static void
check_update (gpointer data, MoraineAnalysis *analysis)
{
  File *file = data;
  const MoraineTimeline *timeline = analysis->profile->timeline;

  g_assert_cmpint (timeline->coverage, !=, MORAINE_TIMELINE_WHOLE);
  test_check_bands (analysis->bands);
  for (guint tree = 0; tree < timeline->n_trees; tree++)
    g_assert_true (
        moraine_profile_walk (analysis->profile, timeline->trees[tree], NULL, NULL, NULL));
  file->n_updates++;
}

static void
file_init (File *self, guint64 step_size)
{
  *self = (File){ memfd_create ("profile", 0) };
  self->loading = (MoraineLoading){ moraine_rules_new (&(MoraineRulesOptions){ 0 }),
                                    N_BANDS,
                                    { .check_all = TRUE, .step_size = step_size },
                                    .update = check_update,
                                    .data = self };
  g_snprintf (self->path, sizeof self->path, "/proc/self/fd/%d", self->fd);
  self->reader = moraine_reader_new (self->path, NULL, TRUE);
}

static void
file_clear (File *self)
{
  moraine_reader_free (self->reader);
  close (self->fd);
  moraine_rules_unref (self->loading.rules);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (File, file_clear)

static void
append (File *file, const char *text, gsize length)
{
  g_assert_cmpint (write (file->fd, text, length), ==, length);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

/* The order of the owners is left out, as steps keep each in its place and colour. */
static char *
describe (const MoraineAnalysis *analysis)
{
  const MoraineProfile *profile = analysis->profile;
  g_autofree char *dump = test_dump (profile);
  g_auto (GStrv) names = moraine_bands_list_names (analysis->bands);
  GString *text = g_string_new (dump);
  guint64 row[N_BANDS + MORAINE_N_BAND_KINDS];

  qsort (names, g_strv_length (names), sizeof *names, compare_names);
  for (guint i = 0; i < profile->warnings->len; i++)
    g_string_append (text, g_array_index (profile->warnings, MoraineWarning, i).text);
  for (guint index = 0; index < profile->timeline->n_snapshots; index++)
    {
      moraine_bands_get_row (analysis->bands, index, row);
      for (char **name = names; *name != NULL; name++)
        g_string_append_printf (text, "%u %s %" G_GUINT64_FORMAT "\n", index, *name,
                                row[moraine_bands_find_name (analysis->bands, *name)]);
    }
  return g_string_free (text, FALSE);
}

/* Takes @analysis. */
static void
assert_is_plain (const File *file, MoraineAnalysis *analysis)
{
  g_autoptr (MoraineAnalysis) stepped = analysis;
  g_autoptr (MoraineAnalysis) plain =
      moraine_loading_open (file->path, file->loading.rules, N_BANDS, &file->loading.options, NULL);
  g_autofree char *found = stepped != NULL ? describe (stepped) : NULL;
  g_autofree char *expected = plain != NULL ? describe (plain) : NULL;

  g_assert_cmpstr (found, ==, expected);
}

/* Returns how many provisional analyses there were. */
static guint
load (const char *text, gsize length, guint64 step_size)
{
  g_auto (File) file = { 0 };

  file_init (&file, step_size);
  append (&file, text, length);
  assert_is_plain (&file, moraine_loading_run (&file.loading, file.reader, NULL, NULL));
  return file.n_updates;
}

static void
test_steps_end_as_a_plain_pass (void)
{
  for (guint32 seed = 0; seed < 25; seed++)
    {
      g_autofree char *text = test_make_profile (seed, 30);

      g_assert_cmpuint (load (text, strlen (text), 50 + seed * 131), >, 1);
    }
}

static void
test_so_they_do_in_a_file_that_is_cut_or_damaged (void)
{
  for (guint32 seed = 0; seed < 50; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autofree char *text = test_make_profile (seed, 12);
      int place = g_rand_int_range (random, 1, (int) strlen (text));

      load (text, place, 700);
      text[place] = "\n9 #n"[seed % 5];
      load (text, strlen (text), 700);
    }
}

static void
test_so_they_do_in_one_giant_tree (void)
{
  g_autoptr (GString) text = g_string_new (TEST_HEADER);
  g_autoptr (GString) tree = g_string_new ("n60000: 60000 root\n");

  for (guint i = 0; i < 60000; i++)
    g_string_append_printf (tree, " n0: 1 0x1: snapshot=%u (a.c:1)\n", i % 100);
  test_add_snapshot (text, 0, 0, 60000, tree->str);
  load (text->str, text->len, 100000);
}

static void
test_the_first_step_has_the_end_of_the_run (void)
{
  g_autofree char *text = test_make_profile (1, 8000);
  g_auto (File) file = { 0 };
  g_autoptr (MoraineProfile) first = NULL;
  const MoraineTimeline *timeline;

  file_init (&file, 1);
  append (&file, text, strlen (text));
  first = moraine_reader_step (file.reader, NULL, &file.loading.options, &(gboolean){ 0 }, NULL);
  timeline = first->timeline;
  g_assert_cmpuint (timeline->n_snapshots, <, 4000);
  g_assert_cmpuint (timeline->snapshots[0].number, ==, 0);
  g_assert_cmpuint (timeline->snapshots[timeline->n_snapshots - 1].number, ==, 7999);
}

/* The larger file is one of which only the new part is read. */
static void
test_a_file_that_grows_by_any_pieces_is_followed (void)
{
  for (guint32 seed = 0; seed < 4; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autofree char *text = test_make_profile (seed, seed == 0 ? 12000 : 40);
      gsize length = strlen (text);
      g_autoptr (MoraineAnalysis) analysis = NULL;
      g_auto (File) file = { 0 };

      file_init (&file, 0);
      moraine_recording_lock_take (file.fd);
      append (&file, text, length - 4000);
      analysis = moraine_loading_run (&file.loading, file.reader, NULL, NULL);
      for (gsize done = length - 4000, piece; done < length; done += piece)
        {
          g_autoptr (MoraineAnalysis) earlier = analysis;
          g_autoptr (GError) error = NULL;

          piece = 1 + g_rand_int (random) % (seed == 0 ? 1500 : 150);
          piece = MIN (piece, length - done);
          append (&file, text + done, piece);
          analysis = moraine_loading_run (&file.loading, file.reader, earlier, &error);
          g_assert_no_error (error);
          g_assert_cmpint (moraine_reader_get_status (file.reader), ==, MORAINE_READER_WAITING);
          g_assert_cmpuint (analysis->profile->warnings->len, ==, 0);
        }
      assert_is_plain (&file, g_steal_pointer (&analysis));
    }
}

static void
test_another_run_is_never_mixed_in (void)
{
  g_autofree char *first = test_make_profile (1, 20);
  g_autofree char *second = test_make_profile (2, 60);
  g_autoptr (MoraineAnalysis) analysis = NULL;
  g_autoptr (MoraineAnalysis) later = NULL;
  g_auto (File) file = { 0 };

  file_init (&file, 0);
  append (&file, first, strlen (first));
  analysis = moraine_loading_run (&file.loading, file.reader, NULL, NULL);
  lseek (file.fd, 0, SEEK_SET);
  append (&file, second, strlen (second));
  later = moraine_loading_run (&file.loading, file.reader, analysis, NULL);
  g_assert_true (later == analysis);
  g_assert_cmpint (moraine_reader_get_status (file.reader), ==, MORAINE_READER_REPLACED);
}

/* Compressed as @name says. Its noise keeps a piece large. */
static void
append_events (File *file, const char *name, const char *events)
{
  g_autoptr (GString) text = g_string_new (events);
  g_autoptr (GBytes) piece = NULL;

  for (guint i = 0; i < 4000 && strchr (events, '#') == NULL; i++)
    g_string_append_printf (text, "# %x\n", g_test_rand_int ());
  piece = moraine_compress (name, text->str, text->len, NULL);
  append (file, g_bytes_get_data (piece, NULL), g_bytes_get_size (piece));
}

/* What has been read is spoilt, so that reading it again would show. Only xz has to be. */
static void
test_of_a_growing_heaptrack_file_only_what_was_added_is_read (void)
{
  for (const char *const *name = (const char *[]){ "a", "a.zst", "a.gz", "a.xz", NULL };
       *name != NULL; name++)
    {
      g_autoptr (MoraineAnalysis) analysis = NULL;
      g_auto (File) file = { 0 };

      file_init (&file, 0);
      moraine_recording_lock_take (file.fd);
      append_events (&file, *name, "v 10400 3\nX ./a\nI 1000 1\ns 1 f\ni 1 0 1\nt 1 0\na 64 1\n");
      for (guint n = 1; n <= 10; n++)
        {
          g_autoptr (MoraineAnalysis) earlier = analysis;

          append_events (&file, *name,
                         n < 10 ? "+ 0\nc 1\n" : "+ 0\nc 2\n# strings: 1\n# ips: 1\n");
          analysis = moraine_loading_run (&file.loading, file.reader, earlier, NULL);
          g_assert_cmpuint (moraine_profile_get_total (analysis->profile, MORAINE_MEASURE_BYTES),
                            ==, 100ULL * n);
          g_assert_cmpuint (analysis->profile->warnings->len, ==, 0);
          if (!g_str_equal (*name, "a.xz"))
            g_assert_cmpint (pwrite (file.fd, "\nt spoilt\n", 10, 8000), ==, 10);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/loading/steps-end-as-a-plain-pass", test_steps_end_as_a_plain_pass);
  g_test_add_func ("/loading/so-they-do-in-a-file-that-is-cut-or-damaged",
                   test_so_they_do_in_a_file_that_is_cut_or_damaged);
  g_test_add_func ("/loading/so-they-do-in-one-giant-tree", test_so_they_do_in_one_giant_tree);
  g_test_add_func ("/loading/the-first-step-has-the-end-of-the-run",
                   test_the_first_step_has_the_end_of_the_run);
  g_test_add_func ("/loading/a-file-that-grows-by-any-pieces-is-followed",
                   test_a_file_that_grows_by_any_pieces_is_followed);
  g_test_add_func ("/loading/another-run-is-never-mixed-in", test_another_run_is_never_mixed_in);
  g_test_add_func ("/loading/of-a-growing-heaptrack-file-only-what-was-added-is-read",
                   test_of_a_growing_heaptrack_file_only_what_was_added_is_read);
  return g_test_run ();
}
