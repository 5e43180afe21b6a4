/* A pass gives one result, however it is shared out among threads. */
#include <glib/gstdio.h>

#include "analysis/loading.h"
#include "reader/massif/body.h"
#include "reader/text/spool.h"
#include "support.h"

static guint64
find_tree (const char *raw, guint number)
{
  g_autofree char *start = g_strdup_printf ("\nsnapshot=%u\n", number);

  return strchr (strstr (strstr (raw, start), "heap_tree="), '\n') + 1 - raw;
}

static void
test_threads_and_chunks_give_one_result (void)
{
  for (guint32 seed = 0; seed < 60; seed++)
    {
      g_autofree char *raw = test_make_profile (seed, 30);
      MoraineProgress progress = { 0 };
      MoraineReadOptions options = { .progress = &progress,
                                     .n_threads = 1 + seed % 5,
                                     .block_size = 1 + seed * seed,
                                     .range_size = 37 + seed * 53,
                                     .portable = seed % 2 == 0 };
      g_autoptr (MoraineProfile) profile = test_open (raw, strlen (raw), &options, NULL);
      g_autoptr (MoraineAnalysis) plain = test_analyse (raw, 3);
      g_autoptr (MoraineAnalysis) split =
          moraine_analysis_new (profile, plain->rules, 3, NULL, &options, NULL);

      test_assert_reads_as (raw, &options, raw);

      for (guint i = 0; i < profile->timeline->n_snapshots; i++)
        {
          const MoraineSnapshot *snapshot = &profile->timeline->snapshots[i];
          guint64 rows[2][8] = { 0 };

          /* Only a file that was read in place has its trees where the text has them. */
          if (moraine_snapshot_has_tree (snapshot))
            g_assert_true (moraine_body_get (profile)->trees[i].offset == find_tree (raw, i));
          moraine_bands_get_row (plain->bands, i, rows[0]);
          moraine_bands_get_row (split->bands, i, rows[1]);
          g_assert_cmpmem (rows[0], sizeof rows[0], rows[1], sizeof rows[1]);
        }
    }
}

static void
check_step (gpointer n_steps, MoraineAnalysis *analysis)
{
  test_check_bands (analysis->bands);
  ++*(guint *) n_steps;
}

static void
test_so_do_steps_that_are_shared_out (void)
{
  for (guint32 seed = 0; seed < 10; seed++)
    {
      g_autofree char *raw = test_make_profile (seed, 60);
      g_autofree char *path = NULL;
      g_autoptr (MoraineAnalysis) plain = test_analyse (raw, 3);
      g_autoptr (MoraineAnalysis) stepped = NULL;
      guint n_steps = 0;
      MoraineLoading loading = { plain->rules,
                                 3,
                                 { .step_size = 4000, .n_threads = 4, .range_size = 500 },
                                 check_step,
                                 &n_steps };
      g_autoptr (MoraineReader) reader = NULL;

      g_close (g_file_open_tmp (NULL, &path, NULL), NULL);
      g_file_set_contents_full (path, raw, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
      reader = moraine_reader_new (path, NULL, TRUE);
      stepped = moraine_loading_run (&loading, reader, NULL, NULL);
      g_unlink (path);
      g_assert_cmpuint (n_steps, >, 3);
      g_assert_cmpuint (stepped->owner_table->n_rows, ==, plain->owner_table->n_rows);
      for (guint i = 0; i < plain->owner_table->n_rows; i++)
        g_assert_cmpuint (stepped->owner_table->rows[i].sum, ==, plain->owner_table->rows[i].sum);
    }
}

/* Corrections and cuts reach into the buffer that is filled, the one that is being written, and
 * what is on the disk. */
static void
test_spool_holds_what_a_string_would (void)
{
  for (guint32 seed = 0; seed < 4; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (GString) wanted = g_string_new (NULL);
      g_autoptr (GMappedFile) file = NULL;
      MoraineSpool *spool = moraine_spool_new ();
      int fd;

      for (guint step = 0; step < 30; step++)
        {
          gsize length = g_rand_int_range (rand, 100, 400000);
          g_autofree char *text = g_strnfill (length, (char) ('A' + step));
          gsize back;

          moraine_spool_write (spool, text, length);
          g_string_append (wanted, text);
          back = wanted->len - g_rand_int_range (rand, 4, (gint32) MIN (wanted->len, 700000));
          moraine_spool_overwrite (spool, back, "0042", 4);
          g_string_overwrite (wanted, back, "0042");
          if (step % 7 == 3)
            {
              moraine_spool_rewind (spool, back);
              g_string_truncate (wanted, back);
            }
        }
      fd = moraine_spool_finish (spool, NULL);
      file = g_mapped_file_new_from_fd (fd, FALSE, NULL);
      g_assert_cmpmem (g_mapped_file_get_contents (file), g_mapped_file_get_length (file),
                       wanted->str, wanted->len);
      g_close (fd, NULL);
      moraine_spool_free (spool);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/threads/threads-and-chunks-give-one-result",
                   test_threads_and_chunks_give_one_result);
  g_test_add_func ("/threads/so-do-steps-that-are-shared-out",
                   test_so_do_steps_that_are_shared_out);
  g_test_add_func ("/threads/spool-holds-what-a-string-would",
                   test_spool_holds_what_a_string_would);
  return g_test_run ();
}
