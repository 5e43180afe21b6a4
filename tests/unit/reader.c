/* Properties of the reader and the importer, over seeded random profiles. */
#include <glib/gstdio.h>

#include "model/error.h"
#include "reader/massif/scan.h"
#include "reader/open/reader.h"
#include "support.h"

static char *
make_report (const char *raw)
{
  g_autoptr (MoraineProfile) profile = test_open (raw, strlen (raw), NULL, NULL);

  return test_report (profile);
}

static void
test_vector_scan_agrees_with_portable (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  MoraineScanFunc scans[MORAINE_MAX_SCANS];
  guint n_scans = moraine_scan_list (scans);

  for (guint round = 0; round < 9000; round++)
    {
      const char *alphabet = round % 2 ? "   \nn" : "                                       \nx";
      char text[400];
      guint32 starts[2][sizeof text + MORAINE_SCAN_SLACK];
      guint32 from = g_rand_int_range (random, 0, 70);
      guint32 to = g_rand_int_range (random, (int) from, sizeof text + 1);
      gboolean indenting[] = { round % 3 == 0, round % 3 == 0 };
      gsize counts[2];

      for (gsize i = 0; i < sizeof text; i++)
        text[i] = alphabet[g_rand_int_range (random, 0, (int) strlen (alphabet))];
      counts[0] = moraine_scan_portable (text, from, to, &indenting[0], starts[0]);
      counts[1] = scans[g_rand_int_range (random, 0, (int) n_scans)](text, from, to, &indenting[1],
                                                                     starts[1]);
      g_assert_cmpmem (starts[0], counts[0] * sizeof (guint32), starts[1],
                       counts[1] * sizeof (guint32));
      g_assert_cmpint (indenting[0], ==, indenting[1]);
    }
}

static void
test_pasted_forms_read_like_clean_ones (void)
{
  /* A pattern and its replacement, then what stands above and below. */
  static const char *const forms[][4] = {
    { "^", "", "", "" },
    { "\n", "\r\n", "\357\273\277", "" },
    { "\n", "\n\n", "", "" },
    { "\n", " \t \n", "", "" },
    { "\n", "\n|\n|\n", "766 lines\n32 KiB\n", "|" },
    { " ", "\302\240", "", "" },
    { "^ +| +(?= )", "", "1\n2\n3\n|\n", "|\n" },
    { "^", "  17 ", "massif.out\n\n", "" },
    { "^", "    ", "Here is my time=5 run:\n\n", "\nAny idea why?\n" },
    { "^", "> > ", "```\n", "```\n" },
    { "^(.*)$", "\033[1;32m\\1\033[0m", "", "" },
    { "^", "2026-01-02T03:04:05.6789Z ", "", "" },
    { "^", "web_1  | ", "", "" },
    { "^", "#12 0.345 ", "", "" },
    { "^", "time=12:00 level=info ", "", "" },
  };

  for (guint32 seed = 0; seed < 12; seed++)
    {
      g_autofree char *raw = test_make_profile (seed, 8);
      g_autofree char *report = make_report (raw);

      for (gsize i = 0; i < 2 * G_N_ELEMENTS (forms); i++)
        {
          const char *const *form = forms[i / 2];
          g_autoptr (GRegex) regex = g_regex_new (form[0], G_REGEX_MULTILINE, 0, NULL);
          g_autofree char *body =
              g_regex_replace (regex, i % 2 ? report : raw, -1, 0, form[1], 0, NULL);
          g_autofree char *pasted = g_strconcat (form[2], body, form[3], NULL);

          g_test_message ("seed %u, form %zu, %s", seed, i / 2, i % 2 ? "report" : "raw");
          test_assert_reads_as (pasted, NULL, raw);
        }
    }
}

/* Each snapshot must be the whole profile's, but that the last may have lost its tree, or with a
 * warning, some of it. */
static void
assert_is_start_of (const MoraineProfile *profile, const char *raw)
{
  g_autofree char *dump = test_dump (profile);

  if (profile->warnings->len > 0 &&
      strstr (g_array_index (profile->warnings, MoraineWarning, 0).text, "cut short: lines") !=
          NULL)
    *g_strrstr (dump, "heap_tree=") = '\0';
  else if (g_str_has_suffix (dump, "empty\n"))
    dump[strlen (dump) - strlen ("empty\n")] = '\0';
  else
    g_assert_true (raw[strlen (dump)] == '#' || raw[strlen (dump)] == '\0');
  g_assert_true (g_str_has_prefix (raw, dump));
}

static void
check_cuts (const char *text, const char *raw, const char *mark)
{
  guint n_begun = 0;

  for (gsize length = 0; length <= strlen (text); length++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (MoraineProfile) profile = NULL;

      /* Once a snapshot has begun, all before it must be there, with their trees. */
      n_begun += length > strlen (mark) && g_str_has_prefix (text + length - strlen (mark), mark);
      profile = test_open (text, length, NULL, &error);
      g_assert_true (profile != NULL || n_begun <= 1);
      if (profile != NULL)
        {
          g_assert_cmpuint (profile->timeline->n_snapshots + 1, >=, n_begun);
          assert_is_start_of (profile, raw);
        }
    }
}

static void
test_a_cut_keeps_whole_snapshots_and_invents_nothing (void)
{
  for (guint32 seed = 2; seed < 3; seed++)
    {
      g_autofree char *raw = test_make_profile (seed, 4);
      g_autofree char *titled = g_strconcat ("A title\n", raw, NULL);
      g_autofree char *report = make_report (raw);

      g_assert_nonnull (strstr (raw, "detailed"));
      check_cuts (raw, raw, "\nsnapshot=");
      check_cuts (titled, raw, "\nsnapshot=");
      check_cuts (report, raw, "            0\n");
    }
}

static void
test_garbled_input_keeps_every_invariant (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint32 seed = 0; seed < 500; seed++)
    {
      g_autofree char *raw = test_make_profile (seed, 4);
      g_autofree char *text = seed % 2 ? make_report (raw) : g_strdup (raw);
      gsize length = strlen (text);

      for (int n = 0; n < 3; n++)
        text[g_rand_int_range (random, 0, (int) length)] =
            "019n \n|=\0\377"[g_rand_int_range (random, 0, 10)];
      test_exercise (text, length, TRUE);
    }
}

/* The buffer grows when a line does not fit before a block, and must keep what it has of that. */
static void
test_a_long_line_is_whole_wherever_blocks_end (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint round = 0; round < 60; round++)
    {
      g_autoptr (GString) text = g_string_new (TEST_HEADER);
      g_autoptr (GString) tree = g_string_new ("n2: 9 root\n n0: 5 0x1: ");
      MoraineReadOptions options = { .block_size = g_rand_int_range (random, 1, 9000) };

      for (int n = g_rand_int_range (random, 15000, round % 2 ? 18000 : 70000); n > 0; n--)
        g_string_append_c (tree, (char) ('a' + n % 23));
      g_string_append (tree, " (a.c:1)\n n0: 4 0x2: g (a.c:2)\n");
      test_add_snapshot (text, 0, 0, 9, tree->str);
      test_add_snapshot (text, 1, 1, 9, tree->str);
      test_assert_reads_as (text->str, &options, text->str);
    }
}

static void
test_an_overwritten_file_gives_no_tree (void)
{
  g_autofree char *path = NULL;
  g_autofree char *raw = test_make_profile (2, 4);
  g_autoptr (MoraineProfile) profile = NULL;
  g_autoptr (GError) error = NULL;
  FILE *file = fdopen (g_file_open_tmp (NULL, &path, NULL), "w");

  fputs (raw, file);
  fflush (file);
  profile = moraine_reader_open (path, NULL, &(MoraineReadOptions){ 0 }, NULL);
  g_unlink (path);
  g_assert_true (moraine_profile_walk (profile, profile->timeline->largest_tree, NULL, NULL, NULL));

  rewind (file);
  fputs ("desc: --another\n", file);
  fputs (raw, file);
  fclose (file);
  g_assert_false (
      moraine_profile_walk (profile, profile->timeline->largest_tree, NULL, NULL, &error));
  g_assert_error (error, MORAINE_ERROR, MORAINE_ERROR_CHANGED);
}

static void
test_reading_can_be_cancelled (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autofree char *raw = test_make_profile (2, 4);

  g_cancellable_cancel (cancellable);
  for (gsize skipped = 0; skipped < 2; skipped++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (test_open (raw + skipped, strlen (raw) - skipped,
                                &(MoraineReadOptions){ .cancellable = cancellable }, &error));
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/reader/vector-scan-agrees-with-portable",
                   test_vector_scan_agrees_with_portable);
  g_test_add_func ("/reader/pasted-forms-read-like-clean-ones",
                   test_pasted_forms_read_like_clean_ones);
  g_test_add_func ("/reader/a-cut-keeps-whole-snapshots-and-invents-nothing",
                   test_a_cut_keeps_whole_snapshots_and_invents_nothing);
  g_test_add_func ("/reader/garbled-input-keeps-every-invariant",
                   test_garbled_input_keeps_every_invariant);
  g_test_add_func ("/reader/a-long-line-is-whole-wherever-blocks-end",
                   test_a_long_line_is_whole_wherever_blocks_end);
  g_test_add_func ("/reader/an-overwritten-file-gives-no-tree",
                   test_an_overwritten_file_gives_no_tree);
  g_test_add_func ("/reader/reading-can-be-cancelled", test_reading_can_be_cancelled);
  return g_test_run ();
}
