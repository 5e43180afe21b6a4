#include "report/figure.h"

#include "analysis/findings/headline.h"
#include "render/axes.h"
#include "render/plots.h"
#include "render/stack.h"
#include "render/svg.h"
#include "report/markup.h"

/* The shapes are worked out at this size, which leaves detail for a zoom. With more bands than
 * usual, there is less of it, and there are fewer moments to point at. */
#define WIDTH 3000.0
#define HEIGHT 1000.0
#define MOMENTS 300
#define USUAL_BANDS 14

/* In pixels: the least size at which the style sheet shows names on the bands. */
#define SHOWN_WIDTH 560.0
#define SHOWN_HEIGHT 320.0

#define FONT_SIZE 13
#define LABEL_ROOM 32
#define NAME_ROOM 56
#define TICKS 6 /* across the chart. Each further level is for twice the zoom. */
#define LEVELS 6

static void
add_colour (GString *css, const char *name, MoraineColour colour)
{
  g_string_append_printf (css, "--%s:#%02lx%02lx%02lx;", name, lround (255 * colour.red),
                          lround (255 * colour.green), lround (255 * colour.blue));
}

void
moraine_figure_add_colours (GString *css, const MoraineBands *bands, gboolean dark)
{
  g_auto (MoraineTheme) theme = { 0 };

  moraine_theme_init (&theme, dark, FALSE, NULL, FONT_SIZE);
  add_colour (g_string_append (css, ":root{"), "ground", theme.background);
  add_colour (css, "text", theme.text);
  add_colour (css, "dim", theme.dim_text);
  add_colour (css, "up", theme.growth);
  add_colour (css, "down", theme.shrinkage);
  add_colour (css, "match", theme.match);
  for (guint band = 0; band <= bands->n_bands; band++)
    {
      MoraineColour colour = band > 0 ? moraine_theme_get_band_colour (&theme, bands, band - 1)
                                      : moraine_theme_get_owner_colour (&theme, bands, NULL);

      if (band > 0)
        g_string_append_printf (css, ".b%u{", band - 1);
      add_colour (css, "colour", colour);
      add_colour (css, "ink", moraine_colour_get_ink (colour));
      g_string_append_c (css, '}');
    }
}

/* In millionths of the area, from its left and from its top. */
static long
get_across (const MorainePlot *plot, double x)
{
  return lround (1e6 * (x - plot->area.x) / plot->area.width);
}

static long
get_down (const MorainePlot *plot, double y)
{
  return lround (1e6 * (y - plot->area.y) / plot->area.height);
}

static long
locate (const MorainePlot *plot, guint index)
{
  long across =
      get_across (plot, moraine_plot_get_x (plot, plot->chart.timeline->positions[index]));

  return CLAMP (across, 0, 1000000);
}

static void
add_axes (GString *html, const MorainePlot *plot, const MoraineTheme *theme)
{
  MoraineRange range = plot->chart.range;
  MoraineTicks ticks = moraine_axes_choose_sizes (plot, theme);

  for (guint i = 0; i < ticks.count + (plot->bend > 0); i++)
    {
      double bytes = i < ticks.count ? moraine_ticks_get (&ticks, i) : plot->resident;

      g_string_append_printf (html, "<i class=size style=--y:%ld>",
                              get_down (plot, moraine_plot_get_y (plot, bytes)));
      moraine_markup_take (html, i < ticks.count ? "<span>%s</span></i>" : "<span>↑ %s</span></i>",
                           i < ticks.count ? moraine_ticks_format (&ticks, i)
                                           : moraine_format_size ((guint64) bytes));
    }
  for (guint level = 0; level < LEVELS; level++)
    {
      ticks = moraine_ticks_choose (
          range, moraine_multiple_for_time (plot->chart.timeline->unit, range.to), TICKS << level);
      g_string_append_printf (html, "<div class=times%s>", level > 0 ? " hidden" : "");
      for (guint i = 0; i < ticks.count; i++)
        {
          g_string_append_printf (
              html, "<i style=--x:%ld>",
              get_across (plot, moraine_plot_get_x (plot, moraine_ticks_get (&ticks, i))));
          moraine_markup_take (html, "%s</i>", moraine_ticks_format (&ticks, i));
        }
      g_string_append (html, "</div>");
    }
}

static void
add_path (GString *html, const MoraineStack *stack, cairo_t *cr, guint layer, const char *classes)
{
  g_autofree char *path = NULL;

  moraine_stack_trace (stack, cr, layer, !g_str_equal (classes, "resident"));
  path = moraine_svg_take_path (cr);
  g_string_append_printf (html, "<path class=\"%s\" d=\"%s\"/>", classes, path);
}

/* Each band reaches down to the floor, behind those below it. */
static void
add_bands (GString *html, const MorainePlot *plot, MoraineCanvas *canvas, double shown_width)
{
  const MoraineBands *bands = plot->chart.bands;
  g_autoptr (MoraineStack) stack = moraine_stack_new_bands (plot);
  g_autoptr (MoraineStack) resident = moraine_stack_new_resident (plot);
  g_auto (GStrv) names = moraine_chart_name_bands (&plot->chart, LABEL_ROOM);
  MoraineBox area = plot->area;

  g_string_append_printf (html, "<svg viewBox=\"%.0f %.0f %.0f %.0f\" preserveAspectRatio=none>",
                          area.x, area.y, area.width, area.height);
  for (guint band = bands->n_bands; band-- > 0;)
    {
      g_autofree char *classes = g_strdup_printf (
          "b%u%s", band, bands->bands[band].kind == MORAINE_BAND_NOT_SAMPLED ? " open" : "");

      add_path (html, stack, canvas->cr, band, classes);
    }
  if (moraine_chart_shows_resident (&plot->chart))
    add_path (html, resident, canvas->cr, 0, "resident");
  g_string_append (html, "</svg>");

  for (guint band = 0; band < bands->n_bands; band++)
    {
      MoraineBox box = { .width = (moraine_canvas_measure (canvas, names[band], TRUE) +
                                   canvas->theme->line) *
                                  area.width / shown_width,
                         canvas->theme->line * area.height / SHOWN_HEIGHT };

      if (!moraine_stack_place (
              stack, band, area,
              moraine_plot_get_x (plot, plot->chart.timeline->positions[plot->chart.selected]),
              &box))
        continue;
      g_string_append_printf (html, "<b class=\"name b%u\" style=--x:%ld;--y:%ld>", band,
                              get_across (plot, box.x + box.width / 2),
                              get_down (plot, box.y + box.height / 2));
      moraine_markup_add (html, "%s</b>", names[band]);
    }
}

/* Of each band from the top down, after the resident size if that is shown. */
static GStrv
list_figures (const MoraineChart *chart, guint index, gboolean with_resident)
{
  const MoraineSnapshot *snapshot = &chart->timeline->snapshots[index];
  const MoraineBands *bands = chart->bands;
  guint64 *row = g_newa (guint64, bands->n_bands + 1);
  GStrv figures = g_new0 (char *, bands->n_bands + 2);
  guint n = 0;

  moraine_bands_get_row (bands, index, row);
  if (with_resident)
    figures[n++] = moraine_format_size (snapshot->resident);
  for (guint band = bands->n_bands; band-- > 0;)
    figures[n++] = moraine_chart_format_band (chart, index, band, row[band], moraine_format_amount);
  return figures;
}

/* The script reads them: from where on each is drawn, where it lies, its title and its figures. */
static void
add_moment (GString *html, const MorainePlot *plot, guint index, gboolean with_resident)
{
  guint held = index > 0 ? moraine_timeline_find_held (plot->chart.timeline, index) : index;
  long here = locate (plot, index);
  long last = index > 0 ? locate (plot, index - 1) : 0;
  g_auto (GStrv) figures = list_figures (&plot->chart, index, with_resident);

  g_string_append_printf (html, "<data value=%u>%ld|%ld|", index,
                          held == MORAINE_NONE ? (last + here) / 2
                          : held == index      ? last
                                               : here,
                          here);
  moraine_markup_take (html, "%s", moraine_headline_snapshot (plot->chart.timeline, index));
  moraine_markup_take (html, "|%s", g_strjoinv ("|", figures));
  g_string_append (html, "</data>");
}

/* Those with a tree in the page, and the largest in each slice of the range. */
static void
add_moments (GString *html, const MorainePlot *plot, const GArray *trees, double detail,
             gboolean with_resident)
{
  const MoraineTimeline *timeline = moraine_chart_get_outline (&plot->chart);
  g_autofree gboolean *is_kept = g_new0 (gboolean, timeline->n_snapshots);
  guint first;
  guint last;
  guint step;

  moraine_timeline_find_ends (timeline, plot->chart.range, &first, &last);
  step = (guint) ((last - first) / (MOMENTS * detail)) + 1;
  for (guint i = first; i <= last; i += step)
    is_kept[moraine_timeline_find_largest (timeline, i, MIN (i + step, last + 1))] = TRUE;
  is_kept[plot->chart.selected] = TRUE;
  for (guint i = 0; i < trees->len; i++)
    is_kept[g_array_index (trees, guint, i)] = TRUE;
  g_string_append (html, "<div hidden>");
  for (guint index = 0; index < timeline->n_snapshots; index++)
    if (is_kept[index])
      add_moment (html, plot, index, with_resident);
  g_string_append (html, "</div>");
}

static void
add_legend (GString *html, const MorainePlots *plots)
{
  const MoraineChart *chart = &plots->now.chart;
  gboolean has_resident = moraine_chart_shows_resident (chart);
  g_auto (GStrv) names = moraine_chart_name_bands (chart, NAME_ROOM);
  g_auto (GStrv) now = list_figures (chart, chart->selected, has_resident);
  g_auto (GStrv) before = NULL;

  g_string_append (html, "<table class=legend>");
  if (moraine_chart_has_other_run (chart))
    {
      before = list_figures (&plots->before.chart, plots->before.chart.selected, has_resident);
      moraine_markup_add (html, "<thead><tr><td><th>%s<th>%s",
                          moraine_chart_get_label (chart, TRUE),
                          moraine_chart_get_label (chart, FALSE));
    }
  g_string_append (html, "<tbody>");
  for (guint row = 0, band = chart->bands->n_bands + has_resident - 1; now[row] != NULL;
       row++, band--)
    {
      if (band == chart->bands->n_bands)
        {
          moraine_markup_add (html, "<tr class=resident><th>%s", _ ("Resident"));
        }
      else
        {
          g_string_append_printf (html, "<tr class=b%u%s><th", band,
                                  chart->bands->bands[band].is_visible ? "" : " hidden");
          moraine_markup_take (
              html, " title=\"%s\"",
              moraine_name_display (chart->bands->bands[band].name, MORAINE_WHOLE_NAME));
          moraine_markup_add (html, ">%s", names[band]);
        }
      if (before != NULL)
        moraine_markup_add (html, "<td>%s", before[row]);
      moraine_markup_add (html, "<td>%s", now[row]);
    }
  g_string_append (html, "</table>");
}

void
moraine_figure_add (GString *html, const MoraineChart *chart, GArray *const trees[2])
{
  gboolean is_of_two = moraine_chart_has_other_run (chart);
  double detail = fmin ((double) USUAL_BANDS / chart->bands->n_bands, 1);
  cairo_surface_t *surface = cairo_recording_surface_create (CAIRO_CONTENT_COLOR, NULL);
  g_auto (MoraineTheme) theme = { 0 };
  g_auto (MoraineCanvas) canvas = { 0 };
  g_auto (MorainePlots) plots = { 0 };
  const MorainePlot *plot;

  moraine_theme_init (&theme, FALSE, FALSE, NULL, FONT_SIZE);
  moraine_canvas_init (&canvas, cairo_create (surface), &theme);
  moraine_plots_init (&plots, chart, &theme, (MoraineBox){ 0, 0, WIDTH * detail, HEIGHT });
  g_string_append (html, "<section class=charts>");
  for (guint nth = 0; (plot = moraine_plots_get (&plots, nth)) != NULL; nth++)
    {
      const MoraineChart *run = &plot->chart;

      g_string_append_printf (html, "<figure data-run=%d data-start=%u><figcaption>",
                              !run->is_before, run->selected);
      if (is_of_two)
        moraine_markup_add (html, "<b>%s</b> ", moraine_chart_get_label (run, run->is_before));
      moraine_markup_take (html, "<span aria-live=polite>%s</span></figcaption>",
                           moraine_headline_snapshot (run->timeline, run->selected));
      moraine_markup_add (html, "<div class=frame><div class=plot role=group aria-label=\"%s\">",
                          _ ("Memory over time"));
      add_bands (html, plot, &canvas, SHOWN_WIDTH / (is_of_two ? 1.6 : 1));
      g_string_append_printf (html, "<i class=cursor style=--x:%ld></i>",
                              locate (plot, run->selected));
      add_moments (html, plot, trees[!run->is_before], detail,
                   moraine_chart_shows_resident (chart));
      add_axes (g_string_append (html, "</div>"), plot, &theme);
      moraine_markup_add (html, "</div><small>%s%s%s</small></figure>",
                          moraine_axes_get_time_title (run->timeline->unit),
                          is_of_two && !chart->shares_time ? " · " : "",
                          is_of_two && !chart->shares_time ? _ ("on its own time axis") : "");
    }
  add_legend (html, &plots);
  g_string_append (html, "</section>");
  cairo_destroy (canvas.cr);
  cairo_surface_destroy (surface);
}
