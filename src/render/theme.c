#include "render/theme.h"

#include <math.h>

#include "analysis/owners/name.h"

typedef struct
{
  guint32 light;
  guint32 dark;
} Pair;

/* By an owner's rank. Text on each has a contrast of 4.5 or more in black or in white. */
static const Pair owner_colours[] = {
  { 0x2A70CE, 0x4A90E8 }, { 0xFFA84D, 0xFFAB52 }, { 0x0F8264, 0x1FA884 }, { 0xF6D44F, 0xF2D562 },
  { 0x8E4BC4, 0xA468D8 }, { 0x74D2E6, 0x84DCEB }, { 0xCC3647, 0xE5535F }, { 0xB2DF6B, 0xBFE684 },
  { 0x3D4BA0, 0x4F5CBF }, { 0xF7A3C6, 0xF7B3CF }, { 0x0B6E8A, 0x1A7591 }, { 0xFFC9A3, 0xFFD3B3 },
  { 0x55791B, 0x587A22 }, { 0xC9B6F5, 0xD3C4F7 }, { 0xA8307E, 0xB03E87 }, { 0x8FE3C4, 0xA3EBD0 },
  { 0xB5500F, 0xB5561A }, { 0xA9CBFA, 0xB8D4FB }, { 0x5E3A87, 0x74509E }, { 0xE3E88A, 0xE8EC9E },
};

static const Pair runtime_colours[] = {
  { 0xC5D0DC, 0x46525F },
  { 0xDCE4EC, 0x353F4A },
  { 0xC9D6D2, 0x44544F },
  { 0xE2EAE6, 0x323E3A },
};

static const Pair kind_colours[] = {
  [MORAINE_BAND_OTHER] = { 0x98A2B3, 0x8F9AAD },
  [MORAINE_BAND_BELOW_THRESHOLD] = { 0xC3C9D3, 0x4F5663 },
  [MORAINE_BAND_NOT_SAMPLED] = { 0xF1F2F4, 0x2A2C31 },
  [MORAINE_BAND_OVERHEAD] = { 0xDDD5C7, 0x6B6458 },
  [MORAINE_BAND_STACKS] = { 0x5B4A42, 0xE0D3C5 },
};

/* The first two are libadwaita's, for a view. */
static const Pair background = { 0xFFFFFF, 0x1E1E1E };
static const Pair text = { 0x2E2E32, 0xF2F2F2 };
static const Pair match = { 0xC2188B, 0xFF6BC9 };
static const Pair growth = { 0xC7361F, 0xFF8466 };
static const Pair shrinkage = { 0x1B66C9, 0x78AEED };

#define FADE_OF_NO_OWNER 0.6
#define DIM_TEXT 0.28
#define MUTING 0.6
#define SHADE_OF_LATER_OWNERS 0.28

static MoraineColour
pick (const MoraineTheme *theme, Pair pair)
{
  guint32 rgb = theme->dark ? pair.dark : pair.light;

  return (MoraineColour){ (rgb >> 16) / 255.0, (rgb >> 8 & 0xFF) / 255.0, (rgb & 0xFF) / 255.0 };
}

static MoraineColour
mix (MoraineColour from, MoraineColour to, double amount)
{
  return (MoraineColour){ from.red + (to.red - from.red) * amount,
                          from.green + (to.green - from.green) * amount,
                          from.blue + (to.blue - from.blue) * amount };
}

PangoLayout *
moraine_theme_new_layout (const MoraineTheme *theme)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  cairo_font_options_t *options = cairo_font_options_create ();
  PangoAttrList *attributes = pango_attr_list_new ();
  PangoLayout *layout;

  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_SLIGHT);
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options (context, options);
  cairo_font_options_destroy (options);

  layout = pango_layout_new (context);
  g_object_unref (context);
  pango_layout_set_font_description (layout, theme->font);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum"));
  pango_layout_set_attributes (layout, attributes);
  pango_attr_list_unref (attributes);
  return layout;
}

void
moraine_theme_init (MoraineTheme *theme, gboolean dark, gboolean high_contrast, const char *family,
                    double font_size)
{
  g_autoptr (PangoLayout) layout = NULL;
  int width;
  int height;

  *theme = (MoraineTheme){ .dark = dark,
                           .high_contrast = high_contrast,
                           .font = pango_font_description_new () };
  theme->background = pick (theme, background);
  theme->text = pick (theme, text);
  theme->dim_text = moraine_theme_fade (theme, theme->text, high_contrast ? 0 : DIM_TEXT);
  theme->match = pick (theme, match);
  theme->growth = pick (theme, growth);
  theme->shrinkage = pick (theme, shrinkage);

  pango_font_description_set_family (theme->font,
                                     family != NULL ? family : "Cantarell,Adwaita Sans,Sans");
  pango_font_description_set_absolute_size (theme->font, font_size * PANGO_SCALE);
  layout = moraine_theme_new_layout (theme);
  pango_layout_set_text (layout, "0", -1);
  pango_layout_get_size (layout, &width, &height);
  theme->digit = pango_units_to_double (width);
  theme->line = ceil (pango_units_to_double (height));
}

void
moraine_theme_clear (MoraineTheme *theme)
{
  g_clear_pointer (&theme->font, pango_font_description_free);
}

MoraineColour
moraine_theme_get_colour (const MoraineTheme *theme, MoraineBandKind kind, guint position)
{
  static const MoraineColour shades[] = { { 0, 0, 0 }, { 1, 1, 1 } };
  guint lap = position / G_N_ELEMENTS (owner_colours) % 3;
  MoraineColour colour;

  if (kind != MORAINE_BAND_OWNER)
    return pick (theme, kind_colours[kind]);
  colour = pick (theme, owner_colours[position % G_N_ELEMENTS (owner_colours)]);
  return lap == 0 ? colour : mix (colour, shades[lap - 1], SHADE_OF_LATER_OWNERS);
}

MoraineColour
moraine_theme_get_band_colour (const MoraineTheme *theme, const MoraineBands *bands, guint band)
{
  gboolean is_missing = g_str_equal (bands->bands[band].name, MORAINE_NAME_MISSING);

  if (bands->bands[band].is_runtime)
    return pick (theme, runtime_colours[bands->bands[band].colour]);
  return moraine_theme_get_colour (
      theme, is_missing ? MORAINE_BAND_BELOW_THRESHOLD : bands->bands[band].kind,
      bands->bands[band].colour);
}

MoraineColour
moraine_theme_fade (const MoraineTheme *theme, MoraineColour colour, double amount)
{
  return mix (colour, theme->background, amount);
}

MoraineColour
moraine_theme_mute (const MoraineTheme *theme, MoraineColour colour)
{
  double grey = (colour.red + colour.green + colour.blue) / 3;

  /* Merely darkened, orange and yellow would turn to mud. */
  if (theme->dark)
    colour = mix (colour, (MoraineColour){ 0.9 * grey, 0.97 * grey, 1.12 * grey }, 0.86);
  return moraine_theme_fade (theme, colour, MUTING);
}

static double
make_linear (double part)
{
  return part <= 0.04045 ? part / 12.92 : pow ((part + 0.055) / 1.055, 2.4);
}

/* At this luminance, as WCAG defines it, black and white have the same contrast. */
MoraineColour
moraine_colour_get_ink (MoraineColour colour)
{
  double luminance = 0.2126 * make_linear (colour.red) + 0.7152 * make_linear (colour.green) +
                     0.0722 * make_linear (colour.blue);

  return luminance > 0.179 ? (MoraineColour){ 0, 0, 0 } : (MoraineColour){ 1, 1, 1 };
}

MoraineColour
moraine_theme_get_owner_colour (const MoraineTheme *theme, const MoraineBands *bands,
                                const char *owner)
{
  guint band;

  if (bands->usual != NULL && moraine_bands_find_name (bands, owner) == MORAINE_NONE)
    bands = bands->usual;
  band = moraine_bands_find (bands, owner);
  return band != MORAINE_NONE ? moraine_theme_get_band_colour (theme, bands, band)
                              : moraine_theme_fade (theme, theme->text, FADE_OF_NO_OWNER);
}
