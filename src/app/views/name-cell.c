#include "app/views/name-cell.h"

#include "analysis/owners/name.h"
#include "app/widgets/cell.h"
#include "app/widgets/columns.h"
#include "model/text.h"

typedef struct
{
  PangoLayout *layout;
  int width;
} Place;

static int
measure (PangoLayout *layout, const char *text)
{
  g_autofree char *shown = moraine_text_clip (text, MORAINE_MOST_SHOWN);
  int width;

  pango_layout_set_text (layout, shown, -1);
  pango_layout_get_pixel_size (layout, &width, NULL);
  return width;
}

static gboolean
fits (gpointer data, const char *text)
{
  return measure (((Place *) data)->layout, text) <= ((Place *) data)->width;
}

void
moraine_name_cell_set (GtkWidget *label, const char *name, guint room, int taken)
{
  GtkColumnView *view = GTK_COLUMN_VIEW (gtk_widget_get_ancestor (label, GTK_TYPE_COLUMN_VIEW));
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (label, NULL);
  g_autofree char *text = moraine_name_display (name, room);
  g_autofree char *shortest = moraine_name_display (name, 0);
  Place place = { layout,
                  view != NULL
                      ? moraine_columns_ask_room (view, measure (layout, shortest) + taken) - taken
                      : G_MAXINT };

  gtk_label_set_ellipsize (GTK_LABEL (label), PANGO_ELLIPSIZE_END);
  /* With that much room, the user has asked for whole names. */
  moraine_cell_take_text (label, fits (&place, text) || room > MORAINE_MOST_SHOWN
                                     ? g_steal_pointer (&text)
                                     : moraine_name_fit (name, room, fits, &place));
}
