#include "app/look.h"

#include "analysis/names.h"

/* A name of megabytes would make a tooltip taller than any screen. */
#define MAX_TOOLTIP 2000
#define TOOLTIP_WIDTH 80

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

  return band != MORAINE_NONE ? moraine_theme_get_band_colour (&state->theme, bands, band)
                              : moraine_theme_fade (&state->theme, state->theme.text, 0.6);
}

/* A screen reader speaks a new name of the focused widget; a new description it may pass over. */
void
moraine_look_announce (GtkWidget *widget, const char *title, const char *selection)
{
  g_autofree char *label = g_strjoin (": ", title, selection, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                  -1);
}

void
moraine_look_set_up_picture (GtkWidgetClass *klass)
{
  gtk_widget_class_set_accessible_role (klass, GTK_ACCESSIBLE_ROLE_IMG);
  gtk_widget_class_set_css_name (klass, "painting");
}

void
moraine_look_set_tooltip (GtkTooltip *tooltip, const char *name, const char *detail)
{
  g_autofree char *start = g_utf8_substring (name, 0, MIN (g_utf8_strlen (name, -1), MAX_TOOLTIP));
  g_autofree char *text = g_strjoin ("\n", start, detail, NULL);

  gtk_tooltip_set_custom (tooltip,
                          g_object_new (GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "wrap-mode",
                                        PANGO_WRAP_WORD_CHAR, "max-width-chars", TOOLTIP_WIDTH,
                                        "xalign", 0.0, NULL));
}

char *
moraine_look_describe_node (const MoraineTree *tree, guint index, char **detail)
{
  const MoraineNode *node = &tree->nodes[index];
  g_autofree char *size = moraine_format_size_exact (node->bytes);
  g_autofree char *before = moraine_format_size_exact (node->before);
  g_autofree char *change = moraine_format_change_exact (moraine_node_change (node));
  g_autofree char *figures =
      tree->is_comparison ? g_strdup_printf ("%s → %s\n%s", before, size, change) : g_strdup (size);
  g_auto (MoraineCaption) caption = { 0 };

  moraine_caption_init (&caption, tree, index, MORAINE_WHOLE_NAME);
  *detail = g_strstrip (g_strjoin ("\n", caption.location, figures,
                                   node->flags & MORAINE_NODE_UNCERTAIN
                                       ? _ ("Where it is missing, it may be below the threshold.")
                                       : NULL,
                                   NULL));
  return g_steal_pointer (&caption.function);
}

void
moraine_look_show_only (GtkStack *stack, GtkWidget *page)
{
  gtk_widget_set_visible (page, TRUE);
  gtk_stack_set_visible_child (stack, page);
  for (GtkWidget *other = gtk_widget_get_first_child (GTK_WIDGET (stack)); other != NULL;
       other = gtk_widget_get_next_sibling (other))
    gtk_widget_set_visible (other, other == page);
}
