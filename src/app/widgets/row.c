#include "app/widgets/row.h"

#define MAX_CHILDREN 24

static int
get_spacing (GtkWidget *row)
{
  return GPOINTER_TO_INT (g_object_get_data (G_OBJECT (row), "row-spacing"));
}

static gboolean
may_vanish (GtkWidget *child)
{
  return gtk_widget_has_css_class (child, "optional") || gtk_widget_has_css_class (child, "spare");
}

static void
measure (GtkWidget *row, GtkOrientation orientation, int for_size, int *least, int *natural,
         int *least_baseline, int *natural_baseline)
{
  gboolean adds = orientation == GTK_ORIENTATION_HORIZONTAL;

  *least = *natural = adds ? -get_spacing (row) : 0;
  for (GtkWidget *child = gtk_widget_get_first_child (row); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_get_visible (child))
      {
        int sizes[2];

        gtk_widget_measure (child, orientation, -1, &sizes[0], &sizes[1], NULL, NULL);
        *least = !adds ? MAX (*least, sizes[0])
                       : *least + (may_vanish (child) ? 0 : sizes[0] + get_spacing (row));
        *natural = !adds ? MAX (*natural, sizes[1]) : *natural + sizes[1] + get_spacing (row);
      }
  *least = MAX (*least, 0);
  *natural = MAX (*natural, 0);
}

/* Returns what is left of @spare. */
static int
grant (GtkRequestedSize *sizes, guint n, const char *class, int spare)
{
  for (GtkRequestedSize *size = sizes; size < sizes + n; size++)
    if (gtk_widget_has_css_class (size->data, class))
      {
        if (size->natural_size - size->minimum_size <= spare)
          {
            spare -= size->natural_size - size->minimum_size;
            size->minimum_size = size->natural_size;
          }
        size->natural_size = size->minimum_size;
      }
  return spare;
}

/* Each size has its spacing in it. */
static void
allocate (GtkWidget *row, int width, int height, int baseline)
{
  GtkRequestedSize sizes[MAX_CHILDREN];
  int spacing = get_spacing (row);
  int spare = width + spacing;
  int wanted = 0;
  int x = 0;
  guint n = 0;

  for (GtkWidget *child = gtk_widget_get_first_child (row); child != NULL && n < MAX_CHILDREN;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_get_visible (child))
      {
        GtkRequestedSize *size = &sizes[n++];

        size->data = child;
        gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, &size->minimum_size,
                            &size->natural_size, NULL, NULL);
        size->minimum_size = may_vanish (child) ? 0 : size->minimum_size + spacing;
        size->natural_size += spacing;
        spare -= size->minimum_size;
      }
  spare = grant (sizes, n, "optional", grant (sizes, n, "whole", MAX (spare, 0)));
  for (guint i = 0; i < n; i++)
    wanted += gtk_widget_has_css_class (sizes[i].data, "spare")
                  ? 0
                  : sizes[i].natural_size - sizes[i].minimum_size;
  spare = gtk_distribute_natural_allocation (
      MIN (wanted, spare) + grant (sizes, n, "spare", MAX (spare - wanted, 0)), n, sizes);

  for (guint i = 0; i < n; i++)
    {
      int own = sizes[i].minimum_size;

      if (gtk_widget_get_hexpand (sizes[i].data))
        {
          own += spare;
          spare = 0;
        }
      gtk_widget_set_child_visible (sizes[i].data, own > 0);
      if (own > 0)
        gtk_widget_size_allocate (
            sizes[i].data,
            &(GtkAllocation){
                gtk_widget_get_direction (row) == GTK_TEXT_DIR_RTL ? width - x - own + spacing : x,
                0, own - spacing, height },
            -1);
      x += own;
    }
}

void
moraine_row_set_up (GtkWidget *box, int spacing)
{
  g_object_set_data (G_OBJECT (box), "row-spacing", GINT_TO_POINTER (spacing));
  gtk_widget_set_layout_manager (box, gtk_custom_layout_new (NULL, measure, allocate));
}
