#include "writer/ms-graph.h"

#include "writer/massif.h"

#define LABEL_WIDTH 5

/* In rising order of which one a cell shows. */
typedef enum
{
  BLANK,
  PLAIN,
  DETAILED,
  PEAK
} Ink;

typedef struct
{
  guint width;
  guint height;
  guint8 *cells; /* column after column, from the bottom up */
} Grid;

guint
moraine_ms_graph_get_peak (const MoraineTimeline *timeline)
{
  return timeline->marked_peak != MORAINE_NONE
             ? MIN (timeline->snapshots[timeline->marked_peak].number, MORAINE_NONE)
             : MORAINE_NONE;
}

/* Four digits, or a whole number if the value was not scaled. */
static char *
format_label (double value, gboolean scaled)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  return g_strdup (g_ascii_formatd (text, sizeof text,
                                    !scaled       ? "%.0f"
                                    : value < 10  ? "%.3f"
                                    : value < 100 ? "%.2f"
                                                  : "%.1f",
                                    value));
}

static char *
label_binary (double value, const char *const *units, const char **unit)
{
  guint step = 0;

  for (; value >= 1000 && units[step + 1] != NULL; step++)
    value /= 1024;
  *unit = units[step];
  return format_label (value, step > 0);
}

static char *
label_size (double bytes, const char **unit)
{
  static const char *const units[] = { "B", "KB", "MB", "GB", "TB", "PB", "EB", NULL };

  return label_binary (bytes, units, unit);
}

static char *
label_time (double time, MoraineTimeUnit time_unit, const char **unit)
{
  static const char *const instructions[] = { "i", "ki", "Mi", "Gi", "Ti", "Pi", "Ei", NULL };

  if (time_unit == MORAINE_TIME_BYTES)
    return label_size (time, unit);
  if (time_unit == MORAINE_TIME_INSTRUCTIONS)
    return label_binary (time, instructions, unit);

  *unit = time < 1000 ? "ms" : time < 3600 * 1000 ? "s" : "h";
  return format_label (time < 1000          ? time
                       : time < 3600 * 1000 ? time / 1000
                                            : time / 1000 / 3600,
                       time >= 1000);
}

static guint8 *
get_cell (const Grid *grid, guint x, guint y)
{
  return &grid->cells[(gsize) x * grid->height + y];
}

static void
draw_bars (Grid *grid, const MoraineTimeline *timeline, double top, double end)
{
  guint peak = moraine_ms_graph_get_peak (timeline);
  double bytes_per_row = top / grid->height;

  guint last_x = 0;
  guint last_height = 0;
  Ink last_ink = BLANK;

  for (guint index = 0; index < timeline->n_snapshots; index++)
    {
      double time = (double) moraine_massif_get_time (timeline, index);
      /* The end of the run is in the last column. If time went back, a snapshot can lie beyond. */
      guint x = time == end ? grid->width - 1 : (guint) MIN (time / end * grid->width, grid->width);
      Ink ink = index == peak                                             ? PEAK
                : moraine_snapshot_has_tree (&timeline->snapshots[index]) ? DETAILED
                                                                          : PLAIN;
      guint height = 0;

      /* A level line joins the top of each bar to the next. */
      for (guint between = last_x + 1; last_height > 0 && between < MIN (x, grid->width); between++)
        *get_cell (grid, between, last_height - 1) = last_ink;

      for (; height < grid->height &&
             (double) timeline->totals[index] >= (height + 1) * bytes_per_row;
           height++)
        if (x < grid->width)
          *get_cell (grid, x, height) = MAX (*get_cell (grid, x, height), ink);

      last_x = x;
      last_height = height;
      last_ink = ink;
    }
}

void
moraine_ms_graph_write (MoraineOutput *output, const MoraineTimeline *timeline, guint width,
                        guint height)
{
  g_autofree guint8 *cells = g_new0 (guint8, (gsize) width * height);
  Grid grid = { width, height, cells };
  double top = (double) MAX (timeline->totals[timeline->peak], 1);
  double end = (double) MAX (moraine_massif_get_time (timeline, timeline->n_snapshots - 1), 1);
  const char *size_unit;
  const char *time_unit;
  g_autofree char *size = label_size (top, &size_unit);
  g_autofree char *time = label_time (end, moraine_massif_get_unit (timeline), &time_unit);

  draw_bars (&grid, timeline, top, end);

  moraine_output_line (output, "%*s", LABEL_WIDTH + 1, size_unit);
  for (guint y = height; y > 0; y--)
    {
      g_string_append_printf (output->text, "%*s%c", LABEL_WIDTH, y == height ? size : "",
                              y == height ? '^' : '|');
      for (guint x = 0; x < width; x++)
        g_string_append_c (output->text, " :@#"[*get_cell (&grid, x, y - 1)]);
      moraine_output_end_line (output);
    }

  g_string_append (output->text, "   0 +");
  moraine_output_repeat (output, '-', width - 1);
  moraine_output_line (output, ">%s", time_unit);
  moraine_output_line (output, "     0%*s%*s", MAX ((int) width - LABEL_WIDTH, 0), "", LABEL_WIDTH,
                       time);
}
