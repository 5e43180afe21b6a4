#include "app/widgets/widths.h"

static void
measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *least, int *natural,
         int *least_baseline, int *natural_baseline)
{
  const int *widths = g_object_get_data (G_OBJECT (widget), "widths");

  gtk_widget_measure (gtk_widget_get_first_child (widget), orientation, -1, least, natural, NULL,
                      NULL);
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    {
      *least = MAX (*least, widths[0]);
      *natural = MAX (*least, widths[1]);
    }
}

static void
allocate (GtkWidget *widget, int width, int height, int baseline)
{
  gtk_widget_allocate (gtk_widget_get_first_child (widget), width, height, baseline, NULL);
}

void
moraine_widths_set (GtkWidget *widget, int least, int natural)
{
  const int *earlier = g_object_get_data (G_OBJECT (widget), "widths");
  int widths[] = { least, natural };

  if (earlier != NULL && earlier[0] == least && earlier[1] == natural)
    return;
  if (earlier == NULL)
    gtk_widget_set_layout_manager (widget, gtk_custom_layout_new (NULL, measure, allocate));
  g_object_set_data_full (G_OBJECT (widget), "widths", g_memdup2 (widths, sizeof widths), g_free);
  gtk_widget_queue_resize (widget);
}
