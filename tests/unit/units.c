#include "model/format.h"
#include "render/ticks.h"

static void
assert_takes (char *text, const char *expected)
{
  g_assert_cmpstr (text, ==, expected);
  g_free (text);
}

static void
test_sizes_are_shown_in_iec_units (void)
{
  assert_takes (moraine_format_size (1023), "1023 B");
  assert_takes (moraine_format_size (1536), "1.5 KiB");
  assert_takes (moraine_format_size (1048575), "1.0 MiB");
  assert_takes (moraine_format_amount_exact (MORAINE_MEASURE_BYTES, 57790021632),
                "53.8 GiB (57,790,021,632 B)");
  assert_takes (moraine_format_change (MORAINE_MEASURE_BYTES, -2400600), "−2.3 MiB");
  assert_takes (moraine_format_change (MORAINE_MEASURE_TEMPORARY, -999999), "−999,999");
  assert_takes (moraine_format_amount (MORAINE_MEASURE_ALLOCATIONS, 999960000), "1.0 G");
  assert_takes (moraine_format_share (1, 1000), "<1%");
}

static void
test_times_are_shown_in_their_unit (void)
{
  assert_takes (moraine_format_time (MORAINE_TIME_INSTRUCTIONS, 14512337), "14.5 M instructions");
  assert_takes (moraine_format_time (MORAINE_TIME_MILLISECONDS, 2500), "2.50 s");
  assert_takes (moraine_format_time (MORAINE_TIME_SECONDS, 132000000), "132.0 ms");
  assert_takes (moraine_format_time (MORAINE_TIME_BYTES, 2048), "2.0 KiB allocated");
}

static void
test_sizes_are_read_in_powers_of_1024 (void)
{
  static const struct
  {
    const char *text;
    guint64 bytes;
  } good[] = {
    { "4096", 4096 },
    { "500K", 512000 },
    { "1.5GiB", 1610612736 },
    { "2mb", 2097152 },
    { "9007199254740993B", 9007199254740993 },
  };
  static const char *const bad[] = {
    "", "K", "-1", "1.5", "1,5M", "1e3", "2X", "1iB", "9E", "1..2M"
  };
  guint64 bytes;

  for (gsize i = 0; i < G_N_ELEMENTS (good); i++)
    {
      g_assert_true (moraine_format_parse_size (good[i].text, &bytes));
      g_assert_cmpuint (bytes, ==, good[i].bytes);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (bad); i++)
    g_assert_false (moraine_format_parse_size (bad[i], &bytes));
}

static void
test_ticks_are_round_in_the_unit_shown (void)
{
  MoraineTicks ticks =
      moraine_ticks_choose ((MoraineRange){ 0, 24364664 },
                            moraine_multiple_for_amount (MORAINE_MEASURE_BYTES, 24364664), 6);

  g_assert_cmpuint (ticks.count, ==, 5);
  g_assert_cmpfloat (moraine_ticks_get (&ticks, 1), ==, 5 << 20);
  assert_takes (moraine_ticks_format (&ticks, 4), "20 MiB");

  ticks = moraine_ticks_choose ((MoraineRange){ 14410000, 14690000 },
                                moraine_multiple_for_time (MORAINE_TIME_INSTRUCTIONS, 14690000), 4);
  assert_takes (moraine_ticks_format (&ticks, 0), "14.5 M");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/units/sizes-are-shown-in-iec-units", test_sizes_are_shown_in_iec_units);
  g_test_add_func ("/units/times-are-shown-in-their-unit", test_times_are_shown_in_their_unit);
  g_test_add_func ("/units/sizes-are-read-in-powers-of-1024",
                   test_sizes_are_read_in_powers_of_1024);
  g_test_add_func ("/units/ticks-are-round-in-the-unit-shown",
                   test_ticks_are_round_in_the_unit_shown);
  return g_test_run ();
}
