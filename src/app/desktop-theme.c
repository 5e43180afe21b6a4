#include "app/desktop-theme.h"

/* Of the desktop's font size: that of a caption. */
#define FONT_SCALE 0.88
#define DEFAULT_DPI 96
#define POINTS_PER_INCH 72

static void
update_theme (MoraineState *state)
{
  AdwStyleManager *style = adw_style_manager_get_default ();
  g_autofree char *name = NULL;
  PangoFontDescription *font;
  MoraineTheme theme;
  double size;
  int dpi;

  g_object_get (gtk_settings_get_default (), "gtk-font-name", &name, "gtk-xft-dpi", &dpi, NULL);
  font = pango_font_description_from_string (name);
  size = pango_units_to_double (pango_font_description_get_size (font));
  if (!pango_font_description_get_size_is_absolute (font))
    size *= (dpi > 0 ? pango_units_to_double (dpi) : DEFAULT_DPI) / POINTS_PER_INCH;

  moraine_theme_init (&theme, adw_style_manager_get_dark (style),
                      adw_style_manager_get_high_contrast (style),
                      pango_font_description_get_family (font), MAX (size * FONT_SCALE, 12));
  pango_font_description_free (font);
  moraine_state_set_theme (state, &theme);
}

void
moraine_desktop_theme_follow (MoraineState *state)
{
  g_signal_connect_object (adw_style_manager_get_default (), "notify", G_CALLBACK (update_theme),
                           state, G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_settings_get_default (), "notify::gtk-font-name",
                           G_CALLBACK (update_theme), state, G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_settings_get_default (), "notify::gtk-xft-dpi",
                           G_CALLBACK (update_theme), state, G_CONNECT_SWAPPED);
  update_theme (state);
}
