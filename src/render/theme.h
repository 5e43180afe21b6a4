/* The colours and the font that everything is painted with. */
#pragma once

#include <pango/pangocairo.h>

#include "analysis/bands/bands.h"

/* The square that stands for a band, in the legend, the tooltip and the tree. */
#define MORAINE_SWATCH 11.0
#define MORAINE_SWATCH_RADIUS 3

typedef struct
{
  double red;
  double green;
  double blue;
} MoraineColour;

typedef struct
{
  gboolean dark;
  gboolean high_contrast;
  MoraineColour background;
  MoraineColour text;
  MoraineColour dim_text;
  MoraineColour match; /* what a search has found */
  MoraineColour growth;
  MoraineColour shrinkage;

  PangoFontDescription *font;
  double line;  /* the height of a line of text, in pixels */
  double digit; /* the width of a digit */
} MoraineTheme;

/* @family may be NULL, and @font_size is in pixels. */
void moraine_theme_init (MoraineTheme *theme, gboolean dark, gboolean high_contrast,
                         const char *family, double font_size);
void moraine_theme_clear (MoraineTheme *theme);

/* A layout that measures the same on the screen, in a bitmap and in a vector image. */
PangoLayout *moraine_theme_new_layout (const MoraineTheme *theme);

/* The colour of the owner's band at @position, or of a band of any other @kind. */
MoraineColour moraine_theme_get_colour (const MoraineTheme *theme, MoraineBandKind kind,
                                        guint position);
MoraineColour moraine_theme_get_band_colour (const MoraineTheme *theme, const MoraineBands *bands,
                                             guint band);

/* The colour of an owner's band, or a neutral one if @owner is NULL or has none. */
MoraineColour moraine_theme_get_owner_colour (const MoraineTheme *theme, const MoraineBands *bands,
                                              const char *owner);

/* @colour, taken @amount of the way to the background. */
MoraineColour moraine_theme_fade (const MoraineTheme *theme, MoraineColour colour, double amount);

/* @colour as it is shown beside something that has the attention. */
MoraineColour moraine_theme_mute (const MoraineTheme *theme, MoraineColour colour);

/* Black or white, whichever is easier to read on @colour. */
MoraineColour moraine_colour_get_ink (MoraineColour colour);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MoraineTheme, moraine_theme_clear)
