#include "app/widgets/cell.h"

#include "model/format.h"
#include "model/text.h"

void
moraine_cell_take_text (GtkWidget *label, char *text)
{
  g_autofree char *shown = moraine_text_clip (text, MORAINE_MOST_SHOWN);

  gtk_label_set_text (GTK_LABEL (label), shown);
  g_free (text);
}

void
moraine_cell_set_change (GtkWidget *label, MoraineMeasure measure, gint64 change,
                         gboolean uncertain)
{
  g_autofree char *size = moraine_format_doubt (moraine_format_change (measure, change), uncertain);

  moraine_cell_take_text (label, g_strconcat (size,
                                              change > 0   ? " ▲"
                                              : change < 0 ? " ▼"
                                                           : "",
                                              NULL));
  gtk_widget_set_css_classes (label, (const char *[]){ "numeric",
                                                       change > 0   ? "error"
                                                       : change < 0 ? "accent"
                                                                    : "secondary",
                                                       NULL });
}

void
moraine_cell_set_foreign (GtkWidget *label, gboolean is_foreign)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  if (is_foreign)
    pango_attr_list_insert (attributes, pango_attr_style_new (PANGO_STYLE_ITALIC));
  gtk_label_set_attributes (GTK_LABEL (label), attributes);
  (is_foreign ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (label, "secondary");
}

GtkWidget *
moraine_cell_new_picture (GtkDrawingAreaDrawFunc draw)
{
  GtkWidget *area = g_object_new (GTK_TYPE_DRAWING_AREA, "accessible-role",
                                  GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (area), draw, NULL, NULL);
  return area;
}
