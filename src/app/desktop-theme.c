#include "app/desktop-theme.h"

/* Of the desktop's font size: that of a caption. */
#define FONT_SCALE 0.88
#define DEFAULT_DPI 96
#define POINTS_PER_INCH 72
#define FADE_OF_NO_OWNER 0.6

static void
update_theme (MoraineState *state)
{
  AdwStyleManager *style = adw_style_manager_get_default ();
  g_autofree char *name = NULL;
  PangoFontDescription *font;
  double size;
  int dpi;

  g_object_get (gtk_settings_get_default (), "gtk-font-name", &name, "gtk-xft-dpi", &dpi, NULL);
  font = pango_font_description_from_string (name);
  size = pango_units_to_double (pango_font_description_get_size (font));
  if (!pango_font_description_get_size_is_absolute (font))
    size *= (dpi > 0 ? pango_units_to_double (dpi) : DEFAULT_DPI) / POINTS_PER_INCH;

  moraine_theme_clear (&state->theme);
  moraine_theme_init (&state->theme, adw_style_manager_get_dark (style),
                      adw_style_manager_get_high_contrast (style),
                      pango_font_description_get_family (font), MAX (size * FONT_SCALE, 12));
  pango_font_description_free (font);
  moraine_state_notify (state, MORAINE_PROP_THEME);
}

void
moraine_look_follow_desktop (MoraineState *state)
{
  g_signal_connect_object (adw_style_manager_get_default (), "notify", G_CALLBACK (update_theme),
                           state, G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_settings_get_default (), "notify::gtk-font-name",
                           G_CALLBACK (update_theme), state, G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_settings_get_default (), "notify::gtk-xft-dpi",
                           G_CALLBACK (update_theme), state, G_CONNECT_SWAPPED);
  update_theme (state);
}

MoraineColour
moraine_look_get_owner_colour (MoraineState *state, const char *owner)
{
  const MoraineBands *bands = state->sight.analysis->bands;
  guint band = moraine_bands_find (bands, owner);

  return band != MORAINE_NONE
             ? moraine_theme_get_band_colour (&state->theme, bands, band)
             : moraine_theme_fade (&state->theme, state->theme.text, FADE_OF_NO_OWNER);
}
