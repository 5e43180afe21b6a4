#include <math.h>

#include "render/chart.h"
#include "render/flame.h"
#include "support.h"

#define WIDTH 600
#define HEIGHT 300

typedef struct
{
  MoraineAnalysis *analysis;
  MoraineTheme theme;
  MorainePlot plot;
  cairo_surface_t *surface;
} Scene;

/* Takes @analysis. */
static Scene
paint (MoraineAnalysis *analysis, MoraineRange range)
{
  MoraineChart chart = { analysis->profile->timeline, analysis->bands, range, MORAINE_NONE,
                         MORAINE_NONE };
  Scene scene = { analysis,
                  .surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH, HEIGHT) };
  cairo_t *cr = cairo_create (scene.surface);
  g_auto (MoraineCanvas) canvas = { 0 };

  moraine_theme_init (&scene.theme, FALSE, FALSE, NULL, 13);
  moraine_plot_init (&scene.plot, &chart,
                     moraine_plot_get_area (&scene.theme, (MoraineBox){ 0, 0, WIDTH, HEIGHT }));
  moraine_canvas_init (&canvas, cr, &scene.theme);
  moraine_canvas_set_colour (&canvas, scene.theme.background, 1);
  cairo_paint (cr);
  moraine_chart_paint (&scene.plot, &canvas);
  cairo_destroy (cr);
  cairo_surface_flush (scene.surface);
  return scene;
}

static void
scene_clear (Scene *scene)
{
  cairo_surface_destroy (scene->surface);
  moraine_plot_clear (&scene->plot);
  moraine_theme_clear (&scene->theme);
  moraine_analysis_unref (scene->analysis);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Scene, scene_clear)

static guint32
get_pixel (const Scene *scene, double time, double bytes)
{
  const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (scene->surface);

  return pixels[(int) moraine_plot_get_y (&scene->plot, bytes) * WIDTH +
                (int) moraine_plot_get_x (&scene->plot, time)] &
         0xFFFFFF;
}

static MoraineAnalysis *
analyse_steps (void)
{
  const char *tree = "n2: 1000 root\n n0: 700 0x1: big (a.c:1)\n n0: 300 0x2: small (a.c:2)\n";
  g_autoptr (GString) text = g_string_new (TEST_HEADER);

  test_add_snapshot (text, 0, 0, 1000, tree);
  test_add_snapshot (text, 1, 400, 1000, tree);
  test_add_snapshot (text, 2, 800, 1000, NULL);
  test_add_snapshot (text, 3, 1000, 4000, NULL);
  return test_analyse (text->str, 10);
}

static void
test_bands_are_painted_where_they_are_found (void)
{
  g_auto (Scene) scene = paint (analyse_steps (), (MoraineRange){ 0, 1000 });
  const MorainePlot *plot = &scene.plot;

  g_assert_cmphex (get_pixel (&scene, 150, 350), ==, 0x2A70CE);
  g_assert_cmphex (get_pixel (&scene, 150, 850), ==, 0xFFA84D);
  g_assert_cmphex (get_pixel (&scene, 150, 1500), ==, 0xFFFFFF);
  /* An estimate has the same flat colour. */
  g_assert_cmphex (get_pixel (&scene, 650, 150), ==, 0x2A70CE);

  g_assert_cmpuint (
      moraine_plot_find_band (plot, moraine_plot_get_x (plot, 150), moraine_plot_get_y (plot, 650)),
      ==, 0);
  g_assert_cmpuint (
      moraine_plot_find_band (plot, moraine_plot_get_x (plot, 150), moraine_plot_get_y (plot, 750)),
      ==, 1);
  g_assert_cmpuint (moraine_plot_find_band (plot, moraine_plot_get_x (plot, 150),
                                            moraine_plot_get_y (plot, 1100)),
                    ==, MORAINE_NONE);

  /* The level holds until the next snapshot, and so does what a click selects. */
  g_assert_cmphex (get_pixel (&scene, 950, 1500), ==, 0xFFFFFF);
  g_assert_cmpuint (moraine_plot_find_snapshot (plot, moraine_plot_get_x (plot, 750)), ==, 1);
  g_assert_cmpuint (moraine_plot_find_snapshot (plot, moraine_plot_get_x (plot, 850)), ==, 2);
}

static void
test_the_size_axis_fits_the_range (void)
{
  g_auto (Scene) scene = paint (analyse_steps (), (MoraineRange){ 100, 900 });

  g_assert_cmpfloat (scene.plot.top, >=, 1000);
  g_assert_cmpfloat (scene.plot.top, <, 1100);
}

static void
test_no_spike_is_lost_among_many_snapshots (void)
{
  g_autoptr (GString) text = g_string_new (TEST_HEADER);

  for (guint i = 0; i <= 20000; i++)
    test_add_snapshot (text, i, i, i == 12345 ? 9000 : 1000,
                       i % 2 == 0 ? "n1: 1000 root\n n0: 1000 0x1: f (a.c:1)\n" : NULL);
  g_auto (Scene) scene = paint (test_analyse (text->str, 10), (MoraineRange){ 0, 20000 });

  g_assert_cmphex (get_pixel (&scene, 12345, 8500), !=, 0xFFFFFF);
  g_assert_cmphex (get_pixel (&scene, 12645, 8500), ==, 0xFFFFFF);
  g_assert_cmpuint (
      moraine_plot_find_snapshot (&scene.plot, moraine_plot_get_x (&scene.plot, 12345)), ==, 12345);
}

static void
test_nothing_is_drawn_backwards (void)
{
  g_autoptr (GString) text = g_string_new (TEST_HEADER);

  for (guint i = 0; i < 4; i++)
    test_add_snapshot (text, i, (guint64[]){ 0, 50, 20, 100 }[i], 10, NULL);
  g_auto (Scene) scene = paint (test_analyse (text->str, 10), (MoraineRange){ 0, 100 });

  for (guint i = 1; i < scene.plot.points->len; i++)
    g_assert_cmpfloat (g_array_index (scene.plot.points, MorainePoint, i).x, >=,
                       g_array_index (scene.plot.points, MorainePoint, i - 1).x);
}

static void
test_flame_boxes_are_as_wide_as_their_bytes (void)
{
  g_auto (Scene) scene = paint (analyse_steps (), (MoraineRange){ 0, 1000 });
  g_autoptr (MoraineTree) tree =
      moraine_derived_tree_new (&(MoraineTreeSpec){ .rules = scene.analysis->rules },
                                &(MoraineMoment){ scene.analysis->profile, 0 }, NULL, NULL, NULL);
  g_autoptr (GArray) whole =
      moraine_flame_lay_out (&(MoraineFlame){ tree, .zoom = 0 }, &scene.theme, 100, HEIGHT);
  g_autoptr (GArray) zoomed =
      moraine_flame_lay_out (&(MoraineFlame){ tree, .zoom = 2 }, &scene.theme, 100, HEIGHT);

  g_assert_cmpfloat_with_epsilon (moraine_flame_find_node (whole, 2)->box.x, 70, 1e-9);
  g_assert_cmpfloat_with_epsilon (moraine_flame_find_node (whole, 2)->box.width, 30, 1e-9);
  g_assert_cmpfloat (moraine_flame_find_node (zoomed, 2)->box.width, ==, 100);
  g_assert_null (moraine_flame_find_node (zoomed, 1));
}

static double
get_lightness (MoraineColour colour)
{
  return 116 * cbrt (0.2126 * pow (colour.red, 2.2) + 0.7152 * pow (colour.green, 2.2) +
                     0.0722 * pow (colour.blue, 2.2)) -
         16;
}

/* Lightness is what is left to tell them apart with any kind of colour blindness. */
static void
test_neighbours_differ_in_lightness (void)
{
  for (int dark = FALSE; dark <= TRUE; dark++)
    {
      g_auto (MoraineTheme) theme = { 0 };

      moraine_theme_init (&theme, dark, FALSE, NULL, 13);
      for (guint i = 1; i < MORAINE_DEFAULT_BANDS; i++)
        g_assert_cmpfloat (
            fabs (get_lightness (moraine_theme_get_colour (&theme, MORAINE_BAND_OWNER, i)) -
                  get_lightness (moraine_theme_get_colour (&theme, MORAINE_BAND_OWNER, i - 1))),
            >, 12);
    }
}

static void
test_nothing_is_drawn_or_found_after_the_run (void)
{
  g_auto (Scene) longer = paint (analyse_steps (), (MoraineRange){ 0, 2000 });
  g_auto (Scene) beyond = paint (analyse_steps (), (MoraineRange){ 1001, 2001 });

  g_assert_cmphex (get_pixel (&longer, 1300, 350), ==, 0xFFFFFF);
  g_assert_cmpuint (moraine_plot_find_band (&longer.plot, moraine_plot_get_x (&longer.plot, 1300),
                                            moraine_plot_get_y (&longer.plot, 350)),
                    ==, MORAINE_NONE);
  g_assert_cmpuint (moraine_plot_find_band (&beyond.plot, moraine_plot_get_x (&beyond.plot, 1300),
                                            moraine_plot_get_y (&beyond.plot, 0)),
                    ==, MORAINE_NONE);
  g_assert_cmphex (get_pixel (&beyond, 1020, beyond.plot.top / 3), ==, 0xFFFFFF);
}

static double
get_luminance (MoraineColour colour)
{
  double parts[] = { colour.red, colour.green, colour.blue };

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    parts[i] = parts[i] <= 0.04045 ? parts[i] / 12.92 : pow ((parts[i] + 0.055) / 1.055, 2.4);
  return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2] + 0.05;
}

static void
assert_readable (MoraineColour text, MoraineColour ground)
{
  double ratio = get_luminance (text) / get_luminance (ground);

  g_assert_cmpfloat (MAX (ratio, 1 / ratio), >=, 4.5);
}

static void
test_text_has_enough_contrast (void)
{
  for (gboolean dark = FALSE; dark <= TRUE; dark++)
    {
      g_auto (MoraineTheme) theme = { 0 };

      moraine_theme_init (&theme, dark, FALSE, NULL, 13);
      assert_readable (theme.dim_text, theme.background);
      assert_readable (theme.growth, theme.background);
      assert_readable (theme.shrinkage, theme.background);
      for (guint i = 0; i < 60 + MORAINE_N_BAND_KINDS; i++)
        {
          MoraineColour colour =
              moraine_theme_get_colour (&theme, i < 60 ? MORAINE_BAND_OWNER : i - 60, i);

          assert_readable (moraine_colour_get_ink (colour), colour);
        }
    }
}

static void
test_a_last_peak_of_no_duration_can_be_seen (void)
{
  g_autoptr (GString) text = g_string_new (TEST_HEADER);
  g_auto (Scene) scene = { 0 };

  test_add_snapshot (text, 0, 0, 100, "n1: 100 root\n n0: 100 0x1: f (a.c:1)\n");
  test_add_snapshot (text, 1, 1000, 100, "n1: 100 root\n n0: 100 0x1: f (a.c:1)\n");
  test_add_snapshot (text, 2, 1000, 900, "n1: 900 root\n n0: 900 0x1: f (a.c:1)\n");
  scene = paint (test_analyse (text->str, 10), (MoraineRange){ 0, 1000 });
  g_assert_cmphex (get_pixel (&scene, 994, 750), ==, 0x2A70CE);
}

static MoraineAnalysis *
analyse_peak_in_the_middle (void)
{
  g_autoptr (GString) text = g_string_new (TEST_HEADER);

  test_add_snapshot (text, 0, 0, 900, "n1: 900 root\n n0: 900 0x1: only (a.c:1)\n");
  test_add_snapshot (text, 1, 500, 1000, "n1: 1000 root\n n0: 1000 0x1: only (a.c:1)\n");
  test_add_snapshot (text, 2, 1000, 900, "n1: 900 root\n n0: 900 0x1: only (a.c:1)\n");
  return test_analyse (text->str, 10);
}

static void
test_names_keep_clear_of_the_peak (void)
{
  g_auto (Scene) scene = paint (analyse_peak_in_the_middle (), (MoraineRange){ 0, 1000 });
  MoraineBox name;

  g_assert_cmpuint (scene.plot.labels->len, ==, 1);
  name = g_array_index (scene.plot.labels, MoraineBox, 0);
  g_assert_false (moraine_box_contains (name, moraine_plot_get_x (&scene.plot, 500), name.y + 1));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/render/bands-are-painted-where-they-are-found",
                   test_bands_are_painted_where_they_are_found);
  g_test_add_func ("/render/the-size-axis-fits-the-range", test_the_size_axis_fits_the_range);
  g_test_add_func ("/render/no-spike-is-lost-among-many-snapshots",
                   test_no_spike_is_lost_among_many_snapshots);
  g_test_add_func ("/render/nothing-is-drawn-backwards", test_nothing_is_drawn_backwards);
  g_test_add_func ("/render/flame-boxes-are-as-wide-as-their-bytes",
                   test_flame_boxes_are_as_wide_as_their_bytes);
  g_test_add_func ("/render/neighbours-differ-in-lightness", test_neighbours_differ_in_lightness);
  g_test_add_func ("/render/nothing-is-drawn-or-found-after-the-run",
                   test_nothing_is_drawn_or_found_after_the_run);
  g_test_add_func ("/render/text-has-enough-contrast", test_text_has_enough_contrast);
  g_test_add_func ("/render/a-last-peak-of-no-duration-can-be-seen",
                   test_a_last_peak_of_no_duration_can_be_seen);
  g_test_add_func ("/render/names-keep-clear-of-the-peak", test_names_keep_clear_of_the_peak);
  return g_test_run ();
}
