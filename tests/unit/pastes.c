/* Properties of the importer over pieces of reports, lost lines, wrapped lines and flipped bits. */
#include "reader/open/reader.h"
#include "support.h"

typedef struct
{
  char *raw;
  char *report;
} Texts;

static void
texts_clear (Texts *texts)
{
  g_free (texts->raw);
  g_free (texts->report);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Texts, texts_clear)

/* The sample for every third seed. */
static Texts
make_texts (guint32 seed)
{
  g_autoptr (MoraineAnalysis) sample = seed % 3 == 0 ? test_analyse_sample () : NULL;
  char *raw = sample != NULL ? test_dump (sample->profile) : test_make_profile (seed, 8);
  g_autoptr (MoraineProfile) profile = test_open (raw, strlen (raw), NULL, NULL);

  return (Texts){ raw, test_report (profile) };
}

/* The lines from @first to before @end; or with @is_kept FALSE, all the others. */
static char *
pick_lines (GStrv lines, guint first, guint end, gboolean is_kept)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; lines[i + 1] != NULL; i++)
    if ((i >= first && i < end) == is_kept)
      g_string_append_printf (text, "%s\n", lines[i]);
  return g_string_free (text, FALSE);
}

/* Appends the size and the label of each node in a report, but for those that the importer adds. */
static void
list_nodes (const char *report, GString *list)
{
  g_auto (GStrv) lines = g_strsplit (report, "\n", -1);

  for (char **line = lines; *line != NULL; line++)
    if (strstr (*line, "% (") != NULL && strstr (*line, "missing from the text") == NULL)
      g_string_append_printf (list, "%s\n", strstr (*line, "% ("));
}

static void
list_nodes_of (gpointer list, MoraineProfile *profile, const GError *error)
{
  g_autofree char *report = test_report (profile);

  list_nodes (report, list);
}

static void
test_any_run_of_lines_keeps_its_nodes_and_invents_none (void)
{
  for (guint32 seed = 0; seed < 12; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_auto (Texts) texts = make_texts (seed);
      g_auto (GStrv) lines = g_strsplit (texts.report, "\n", -1);

      for (guint round = 0; round < 60; round++)
        {
          guint first = g_rand_int_range (random, 0, (int) g_strv_length (lines));
          g_autofree char *piece =
              pick_lines (lines, first, first + g_rand_int_range (random, 1, 60), TRUE);
          g_autoptr (GInputStream) stream =
              g_memory_input_stream_new_from_data (piece, (gssize) strlen (piece), NULL);
          g_autoptr (GString) shown = g_string_new (NULL);
          g_autoptr (GString) kept = g_string_new (NULL);

          g_test_message ("seed %u, from line %u", seed, first);
          list_nodes (piece, shown);
          moraine_reader_open_each ("piece", stream, list_nodes_of, kept,
                                    &(MoraineReadOptions){ 0 }, NULL);
          g_assert_cmpstr (kept->str, ==, shown->str);
        }
    }
}

/* Each owner's bytes in each tree; or NULL if the text is refused, or has a warning. */
static char *
describe_owners (const char *text, gsize length)
{
  g_autoptr (MoraineProfile) profile = test_open (text, length, NULL, NULL);
  g_autoptr (MoraineAnalysis) analysis = NULL;
  GString *owners;
  guint64 row[MORAINE_DEFAULT_BANDS + MORAINE_N_BAND_KINDS];

  if (profile == NULL || profile->warnings->len > 0)
    return NULL;
  analysis = test_analyse_profile (profile, MORAINE_DEFAULT_BANDS);
  owners = g_string_new (NULL);
  for (guint tree = 0; tree < profile->timeline->n_trees; tree++)
    {
      moraine_bands_get_row (analysis->bands, profile->timeline->trees[tree], row);
      for (guint band = 0; band < analysis->bands->n_bands; band++)
        g_string_append_printf (owners, "%u %s %" G_GUINT64_FORMAT "\n", tree,
                                analysis->bands->bands[band].name, row[band]);
    }
  return g_string_free (owners, FALSE);
}

static void
assert_no_quiet_change (const char *text, gsize length, const char *owners)
{
  g_autofree char *found = describe_owners (text, length);

  if (found != NULL)
    g_assert_cmpstr (found, ==, owners);
}

/* Nothing can tell that a raw profile has lost its last snapshots whole, so those are spared. */
static void
test_lost_lines_change_no_owner_quietly (void)
{
  for (guint32 seed = 0; seed < 12; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_auto (Texts) texts = make_texts (seed);
      g_autofree char *owners = describe_owners (texts.raw, strlen (texts.raw));
      g_auto (GStrv) lines =
          g_strsplit (seed % 4 == 1 || seed == 6 ? texts.raw : texts.report, "\n", -1);

      g_assert_nonnull (owners);
      for (guint round = 0; round < 120; round++)
        {
          guint first = g_rand_int_range (random, 0, (int) g_strv_length (lines) - 9);
          guint end = first + g_rand_int_range (random, 1, 8);
          g_autofree char *rest = pick_lines (lines, first, end, FALSE);

          g_test_message ("seed %u, lines %u to %u", seed, first + 1, end);
          assert_no_quiet_change (rest, strlen (rest), owners);
        }
    }
}

static void
test_a_flipped_bit_in_gzip_changes_no_owner_quietly (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_auto (Texts) texts = make_texts (0);
  g_autoptr (GZlibCompressor) gzip = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
  gsize length = strlen (texts.raw);
  g_autofree char *packed = g_malloc (length);
  g_autofree char *owners = NULL;
  gsize size;

  g_converter_convert (G_CONVERTER (gzip), texts.raw, length, packed, length,
                       G_CONVERTER_INPUT_AT_END, &(gsize){ 0 }, &size, NULL);
  owners = describe_owners (packed, size);
  g_assert_nonnull (owners);
  for (guint round = 0; round < 400; round++)
    {
      guint bit = g_rand_int_range (random, 0, (int) size * 8);

      ((guchar *) packed)[bit / 8] ^= 1 << bit % 8;
      assert_no_quiet_change (packed, size, owners);
      ((guchar *) packed)[bit / 8] ^= 1 << bit % 8;
    }
}

static void
test_wrapped_lines_are_joined_or_warned_of (void)
{
  g_auto (Texts) texts = make_texts (0);
  g_autofree char *owners = describe_owners (texts.raw, strlen (texts.raw));

  for (guint width = 80; width < 140; width += 3)
    for (guint way = 0; way < 4; way++)
      {
        g_autofree char *pattern = g_strdup_printf (
            way < 2 ? "(?=.{%u}.)(.{%u})" : "(?=.{%u}.)(.{1,%u}) (?![ |]*$)", width, width);
        g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_MULTILINE, 0, NULL);
        g_autofree char *wrapped =
            g_regex_replace (regex, way % 2 ? texts.report : texts.raw, -1, 0, "\\1\n", 0, NULL);
        g_autofree char *found = describe_owners (wrapped, strlen (wrapped));

        g_test_message ("width %u, way %u", width, way);
        if (way < 2 || found != NULL)
          g_assert_cmpstr (found, ==, owners);
      }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/pastes/any-run-of-lines-keeps-its-nodes-and-invents-none",
                   test_any_run_of_lines_keeps_its_nodes_and_invents_none);
  g_test_add_func ("/pastes/lost-lines-change-no-owner-quietly",
                   test_lost_lines_change_no_owner_quietly);
  g_test_add_func ("/pastes/a-flipped-bit-in-gzip-changes-no-owner-quietly",
                   test_a_flipped_bit_in_gzip_changes_no_owner_quietly);
  g_test_add_func ("/pastes/wrapped-lines-are-joined-or-warned-of",
                   test_wrapped_lines_are_joined_or_warned_of);
  return g_test_run ();
}
