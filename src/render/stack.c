#include "render/stack.h"

#include <math.h>

/* With points closer than this on average, a smooth outline shows no more than columns of whole
 * pixels do, and takes cairo many times as long to fill. */
#define DENSE_SPACING 4
#define ALWAYS_SMOOTH 300 /* points */

/* How wide a bar a profile gets whose snapshots all have one time. */
#define LONE_BAR 48

/* And a peak that has no duration, as when a program allocates and exits at once. */
#define LAST_BAR 6

#define OVERLAP 0.75
#define LEAST_FOR_SEAM 2.5 /* pixels of thickness */
#define SEAM_ALPHA 0.7
#define PLACING_STEP 8
#define COLUMNS_PER_FILL 8

/* Rows of one x, then the y of each edge from the floor up. */
struct _MoraineStack
{
  gboolean dense; /* then there is a row for each pixel */
  guint stride;
  GArray *rows;
};

static guint
count_rows (const MoraineStack *self)
{
  return self->rows->len / self->stride;
}

static double *
get_row (const MoraineStack *self, guint row)
{
  return &g_array_index (self->rows, double, (gsize) row * self->stride);
}

static void
blend (double *out, const double *from, const double *to, double x, guint stride)
{
  double progress = (x - from[0]) / (to[0] - from[0]);

  for (guint i = 0; i < stride; i++)
    out[i] = from[i] + (to[i] - from[i]) * progress;
}

/* Far outside the area, coordinates would overflow cairo's fixed point. */
static void
trim_ends (MoraineStack *self, MoraineBox area)
{
  guint last = count_rows (self) - 1;
  double left = area.x - DENSE_SPACING;
  double right = area.x + area.width + DENSE_SPACING;

  if (last > 0 && get_row (self, 0)[0] < left && get_row (self, 1)[0] > left)
    blend (get_row (self, 0), get_row (self, 0), get_row (self, 1), left, self->stride);
  if (last > 0 && get_row (self, last)[0] > right && get_row (self, last - 1)[0] < right)
    blend (get_row (self, last), get_row (self, last - 1), get_row (self, last), right,
           self->stride);
}

static void
widen_lone_moment (MoraineStack *self)
{
  guint highest = 0;

  for (guint row = 1; row < count_rows (self); row++)
    if (get_row (self, row)[self->stride - 1] < get_row (self, highest)[self->stride - 1])
      highest = row;
  memmove (get_row (self, 0), get_row (self, highest), self->stride * sizeof (double));
  g_array_set_size (self->rows, 2 * self->stride);
  memcpy (get_row (self, 1), get_row (self, 0), self->stride * sizeof (double));
  get_row (self, 0)[0] -= LONE_BAR / 2.0;
  get_row (self, 1)[0] += LONE_BAR / 2.0;
}

static void
widen_last_moment (MoraineStack *self)
{
  guint last = count_rows (self) - 1;
  double end = get_row (self, last)[0];
  guint first = last;
  guint highest = last;

  for (; first > 0 && get_row (self, first - 1)[0] > end - 1; first--)
    if (get_row (self, first - 1)[self->stride - 1] < get_row (self, highest)[self->stride - 1])
      highest = first - 1;
  if (get_row (self, first)[self->stride - 1] - get_row (self, highest)[self->stride - 1] <
      LAST_BAR)
    return;

  for (guint row = 0; row <= first; row++)
    get_row (self, row)[0] = MIN (get_row (self, row)[0], end - LAST_BAR);
  memmove (get_row (self, first + 1), get_row (self, highest), self->stride * sizeof (double));
  g_array_set_size (self->rows, (first + 3) * self->stride);
  memcpy (get_row (self, first + 2), get_row (self, first + 1), self->stride * sizeof (double));
  get_row (self, first + 1)[0] = end - LAST_BAR;
  get_row (self, first + 2)[0] = end;
}

static void
resample_to_pixels (MoraineStack *self, MoraineBox area)
{
  GArray *pixels =
      g_array_sized_new (FALSE, FALSE, sizeof (double), (guint) area.width * self->stride);
  double *out = g_newa (double, self->stride);
  guint n = count_rows (self);
  guint next = 0;

  while (next < n && get_row (self, next)[0] < area.x - 0.5)
    next++;
  for (int x = (int) area.x; x < (int) (area.x + area.width); x++)
    {
      const double *highest = NULL;

      for (; next < n && get_row (self, next)[0] <= x + 1.001; next++)
        if (highest == NULL || get_row (self, next)[self->stride - 1] < highest[self->stride - 1])
          highest = get_row (self, next);
      if (highest != NULL)
        memcpy (out, highest, self->stride * sizeof *out);
      else if (next > 0 && next < n)
        blend (out, get_row (self, next - 1), get_row (self, next), x + 0.5, self->stride);
      else
        continue;

      out[0] = x;
      for (guint i = 1; i < self->stride; i++)
        out[i] = round (out[i]);
      g_array_append_vals (pixels, out, self->stride);
    }
  g_array_unref (self->rows);
  self->rows = pixels;
}

/* Writes the height of each layer at a snapshot. */
typedef void (*HeightFunc) (gconstpointer data, guint index, guint64 *heights);

static MoraineStack *
stack_new (const MorainePlot *plot, guint n_layers, HeightFunc func, gconstpointer data)
{
  MoraineStack *self = g_new (MoraineStack, 1);
  const GArray *points = plot->points;
  guint64 *heights = g_newa (guint64, n_layers + 1);

  self->dense = points->len > MAX (plot->area.width / DENSE_SPACING, ALWAYS_SMOOTH);
  self->stride = n_layers + 2;
  self->rows =
      g_array_set_size (g_array_new (FALSE, FALSE, sizeof (double)), points->len * self->stride);

  for (guint i = 0; i < points->len; i++)
    {
      const MorainePoint *point = &g_array_index (points, MorainePoint, i);
      double *row = get_row (self, i);
      guint64 sum = 0;

      func (data, point->index, heights);
      row[0] = point->x;
      for (guint edge = 0; edge <= n_layers; sum += edge < n_layers ? heights[edge] : 0, edge++)
        row[edge + 1] = moraine_plot_get_y (plot, (double) sum);
    }

  if (get_row (self, 0)[0] == get_row (self, points->len - 1)[0] &&
      moraine_box_contains (plot->area, get_row (self, 0)[0], plot->area.y))
    widen_lone_moment (self);
  else if (get_row (self, points->len - 1)[0] <= plot->area.x + plot->area.width + 1)
    widen_last_moment (self);
  trim_ends (self, plot->area);
  if (self->dense)
    resample_to_pixels (self, plot->area);
  return self;
}

static void
get_total (gconstpointer timeline, guint index, guint64 *heights)
{
  *heights = ((const MoraineTimeline *) timeline)->totals[index];
}

MoraineStack *
moraine_stack_new_total (const MorainePlot *plot)
{
  return stack_new (plot, 1, get_total, plot->chart.timeline);
}

static void
get_band_row (gconstpointer bands, guint index, guint64 *heights)
{
  moraine_bands_get_row (bands, index, heights);
}

MoraineStack *
moraine_stack_new_bands (const MorainePlot *plot)
{
  return stack_new (plot, plot->chart.bands->n_bands, get_band_row, plot->chart.bands);
}

static void
get_resident (gconstpointer timeline, guint index, guint64 *heights)
{
  *heights = ((const MoraineTimeline *) timeline)->snapshots[index].resident;
}

MoraineStack *
moraine_stack_new_resident (const MorainePlot *plot)
{
  return stack_new (plot, 1, get_resident, plot->chart.timeline);
}

typedef struct
{
  const MoraineSeries *series;
  const MoraineTimeline *timeline;
} Curve;

static void
get_series (gconstpointer data, guint index, guint64 *heights)
{
  const Curve *curve = data;

  *heights = moraine_series_get_in (curve->series, curve->timeline, index);
}

MoraineStack *
moraine_stack_new_series (const MorainePlot *plot, const MoraineSeries *series)
{
  return stack_new (plot, 1, get_series, &(Curve){ series, plot->chart.timeline });
}

void
moraine_stack_free (MoraineStack *self)
{
  g_array_unref (self->rows);
  g_free (self);
}

void
moraine_stack_trace (const MoraineStack *self, cairo_t *cr, guint layer, gboolean to_floor)
{
  guint n = count_rows (self);

  for (guint i = 0; i < n; i++)
    for (int side = 0; side <= self->dense; side++)
      cairo_line_to (cr, get_row (self, i)[0] + side, get_row (self, i)[layer + 2]);
  if (to_floor && n > 0)
    {
      cairo_line_to (cr, get_row (self, n - 1)[0] + self->dense, get_row (self, 0)[1]);
      cairo_line_to (cr, get_row (self, 0)[0], get_row (self, 0)[1]);
    }
}

static void
trace_columns (const MoraineStack *self, cairo_t *cr, guint layer)
{
  guint n = count_rows (self);

  for (guint first = 0, end = 1; first < n; first = end++)
    {
      const double *row = get_row (self, first);

      while (end < n && get_row (self, end)[layer + 1] == row[layer + 1] &&
             get_row (self, end)[layer + 2] == row[layer + 2])
        end++;
      if (row[layer + 2] < row[layer + 1])
        cairo_rectangle (cr, row[0], row[layer + 2], end - first, row[layer + 1] - row[layer + 2]);
      /* cairo sorts all the rectangles of one path against each other. */
      if (end % COLUMNS_PER_FILL == 0)
        cairo_fill (cr);
    }
}

void
moraine_stack_fill (const MoraineStack *self, MoraineCanvas *canvas, guint layer, gboolean overlap)
{
  guint n = count_rows (self);

  if (self->dense)
    {
      trace_columns (self, canvas->cr, layer);
      cairo_fill (canvas->cr);
      return;
    }

  for (guint i = 0; i < n; i++)
    {
      const double *row = get_row (self, i);
      double reach = overlap ? MIN (OVERLAP, row[layer + 1] - row[layer + 2]) : 0;

      cairo_line_to (canvas->cr, row[0], MAX (row[layer + 2] - reach, row[self->stride - 1]));
    }
  for (guint i = n; i > 0; i--)
    cairo_line_to (canvas->cr, get_row (self, i - 1)[0], get_row (self, i - 1)[layer + 1]);
  cairo_fill (canvas->cr);
}

static guint32
to_pixel (MoraineColour colour)
{
  return 0xFFU << 24 | (guint32) lround (255 * colour.red) << 16 |
         (guint32) lround (255 * colour.green) << 8 | (guint32) lround (255 * colour.blue);
}

/* Each line of pixels is the one above it, but for the columns in which a layer begins. */
gboolean
moraine_stack_fill_all (const MoraineStack *self, MoraineCanvas *canvas, MoraineBox area,
                        const MoraineColour *colours)
{
  gsize width = count_rows (self);
  gsize height = (gsize) area.height;
  g_autofree guint32 *pixels = NULL;
  cairo_surface_t *image;

  if (!self->dense || width == 0 ||
      cairo_surface_get_type (cairo_get_target (canvas->cr)) != CAIRO_SURFACE_TYPE_IMAGE)
    return FALSE;

  pixels = g_new0 (guint32, width * (height + 1));
  for (guint layer = self->stride - 2; layer > 0; layer--)
    {
      guint32 pixel = to_pixel (colours[layer - 1]);

      for (gsize x = 0; x < width; x++)
        pixels[(gsize) CLAMP (get_row (self, x)[layer + 1] - area.y, 0, height) * width + x] =
            pixel;
    }
  for (gsize i = width; i < width * height; i++)
    pixels[i] = pixels[i] != 0 ? pixels[i] : pixels[i - width];

  image = cairo_image_surface_create_for_data ((guchar *) pixels, CAIRO_FORMAT_ARGB32, (int) width,
                                               (int) height, (int) (width * sizeof *pixels));
  cairo_save (canvas->cr);
  cairo_set_source_surface (canvas->cr, image, get_row (self, 0)[0], area.y);
  cairo_pattern_set_filter (cairo_get_source (canvas->cr), CAIRO_FILTER_NEAREST);
  cairo_paint (canvas->cr);
  cairo_restore (canvas->cr);
  cairo_surface_destroy (image);
  return TRUE;
}

/* The heights between which a layer lies all the way from @left to @right, unless they are less
 * than @least apart. */
static MoraineRange
find_clearing (const MoraineStack *self, guint layer, double left, double right, double least,
               guint *first)
{
  MoraineRange clearing = { -INFINITY, INFINITY };
  double *edge = g_newa (double, self->stride);

  while (get_row (self, *first + 1)[0] <= left)
    ++*first;
  for (guint i = *first;
       i == *first || (get_row (self, i - 1)[0] < right && clearing.to - clearing.from >= least);
       i++)
    {
      const double *row = get_row (self, i);

      if (row[0] < left || row[0] > right)
        {
          guint from = row[0] < left ? i : i - 1;

          blend (edge, get_row (self, from), get_row (self, from + 1), CLAMP (row[0], left, right),
                 self->stride);
          row = edge;
        }
      clearing =
          moraine_range_intersect (clearing, (MoraineRange){ row[layer + 2], row[layer + 1] });
    }
  return clearing;
}

gboolean
moraine_stack_place (const MoraineStack *self, guint layer, MoraineBox area, double line_x,
                     MoraineBox *box)
{
  guint n = count_rows (self);
  double from = n > 1 ? MAX (get_row (self, 0)[0], area.x) : 0;
  double to = n > 1 ? MIN (get_row (self, n - 1)[0], area.x + area.width) : 0;
  double best = 0;
  guint first = 0;

  for (int left = (int) ceil (from); left + box->width < to; left += PLACING_STEP)
    {
      MoraineRange clearing =
          find_clearing (self, layer, left, left + box->width, box->height, &first);
      double height = clearing.to - MAX (clearing.from, area.y);

      /* Where there is as much room, the middle is best. */
      double merit = MIN (height, 3 * box->height) *
                     (1 - 0.2 * fabs (left + box->width / 2 - (from + to) / 2) / (to - from));

      if (line_x >= left && line_x <= left + box->width)
        merit /= 4;
      if (height >= box->height && merit > best)
        {
          best = merit;
          box->x = left;
          box->y = clearing.to - (height + box->height) / 2;
        }
    }
  return best > 0;
}

static double
get_thickness (const MoraineStack *self, guint row, guint layer)
{
  return get_row (self, row)[layer + 1] - get_row (self, row)[layer + 2];
}

MoraineBox
moraine_stack_find_thickest (const MoraineStack *self, guint layer, MoraineBox area)
{
  guint n = count_rows (self);
  guint thickest = 0;
  guint first;
  guint last;

  if (n == 0)
    return area;
  for (guint row = 1; row < n; row++)
    if (get_thickness (self, row, layer) > get_thickness (self, thickest, layer))
      thickest = row;
  for (first = thickest; first > 0 && 2 * get_thickness (self, first - 1, layer) >
                                          get_thickness (self, thickest, layer);)
    first--;
  for (last = thickest; last + 1 < n && 2 * get_thickness (self, last + 1, layer) >
                                            get_thickness (self, thickest, layer);)
    last++;
  return (MoraineBox){ get_row (self, first)[0], get_row (self, thickest)[layer + 2],
                       get_row (self, last)[0] - get_row (self, first)[0],
                       get_thickness (self, thickest, layer) };
}

void
moraine_stack_draw_seam (const MoraineStack *self, MoraineCanvas *canvas, guint layer)
{
  for (guint i = 0; !self->dense && i < count_rows (self); i++)
    {
      const double *row = get_row (self, i);

      if (row[layer + 1] - row[layer + 2] >= LEAST_FOR_SEAM)
        cairo_line_to (canvas->cr, row[0], row[layer + 2]);
      else
        cairo_new_sub_path (canvas->cr);
    }
  moraine_canvas_set_colour (canvas, canvas->theme->background, SEAM_ALPHA);
  cairo_set_line_width (canvas->cr, 1);
  cairo_set_line_join (canvas->cr, CAIRO_LINE_JOIN_BEVEL);
  cairo_stroke (canvas->cr);
}

void
moraine_stack_draw_edge (const MoraineStack *self, MoraineCanvas *canvas, guint layer,
                         MoraineColour colour, double width)
{
  double thickness = floor (width);

  for (guint i = 0; i < count_rows (self); i++)
    {
      const double *row = get_row (self, i);
      double y = row[layer + 2];
      double before = get_row (self, i > 0 ? i - 1 : i)[layer + 2];

      if (!self->dense)
        cairo_line_to (canvas->cr, row[0], y);
      else
        cairo_rectangle (canvas->cr, row[0], MIN (y, before) - floor (width / 2), 1,
                         fabs (y - before) + thickness);
    }

  if (!self->dense && width > 1)
    {
      moraine_canvas_stroke_with_halo (canvas, colour, width);
      return;
    }
  moraine_canvas_set_colour (canvas, colour, 1);
  cairo_set_line_width (canvas->cr, width);
  cairo_set_line_join (canvas->cr, CAIRO_LINE_JOIN_BEVEL);
  (self->dense ? cairo_fill : cairo_stroke) (canvas->cr);
}
