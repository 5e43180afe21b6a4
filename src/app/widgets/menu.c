#include "app/widgets/menu.h"

static void
allow_tooltips (GtkWidget *widget)
{
  gtk_widget_set_has_tooltip (widget, TRUE);
}

static void
take_down (GtkWidget *widget)
{
  g_object_set_data (G_OBJECT (widget), "popover", NULL);
}

static GtkWidget *
create_popover (GtkWidget *widget, const MoraineMenu *menu)
{
  GtkApplication *application =
      gtk_window_get_application (GTK_WINDOW (gtk_widget_get_root (widget)));
  g_autoptr (GMenu) model = g_menu_new ();

  g_menu_append_section (model, NULL,
                         G_MENU_MODEL (gtk_application_get_menu_by_id (application, menu->id)));
  if (menu->extend != NULL)
    menu->extend (widget, model);
  return gtk_popover_menu_new_from_model (G_MENU_MODEL (model));
}

static gboolean
rescue_focus (gpointer widget)
{
  GtkRoot *root = gtk_widget_get_root (widget);
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;

  if (root != NULL && (focus == NULL || !gtk_widget_get_mapped (focus)))
    gtk_widget_grab_focus (widget);
  return G_SOURCE_REMOVE;
}

static void
on_closed (GtkWidget *widget)
{
  g_idle_add_full (G_PRIORITY_DEFAULT, rescue_focus, g_object_ref (widget), g_object_unref);
}

/* A closed menu stays until the next one replaces it. GTK 4.8 crashes if one is taken down while
 * it still believes the pointer to be there. */
static void
pop_up (GtkWidget *widget, const MoraineMenu *menu, double x, double y)
{
  GtkWidget *popover = create_popover (widget, menu);

  g_object_set_data_full (G_OBJECT (widget), "popover", popover,
                          (GDestroyNotify) gtk_widget_unparent);

  /* A tooltip that is due would cover the menu. */
  if (gtk_widget_get_has_tooltip (widget))
    g_signal_connect_object (popover, "closed", G_CALLBACK (allow_tooltips), widget,
                             G_CONNECT_SWAPPED);
  gtk_widget_set_has_tooltip (widget, FALSE);

  g_signal_connect_object (popover, "closed", G_CALLBACK (on_closed), widget, G_CONNECT_SWAPPED);
  gtk_widget_set_parent (popover, widget);
  gtk_widget_set_halign (popover, GTK_ALIGN_START);
  gtk_popover_set_has_arrow (GTK_POPOVER (popover), FALSE);
  gtk_popover_set_pointing_to (GTK_POPOVER (popover), &(GdkRectangle){ (int) x, (int) y, 1, 1 });
  gtk_popover_popup (GTK_POPOVER (popover));
}

/* A row that never hears of the release would go on looking pressed. */
static void
on_released (GtkGesture *gesture, int n_presses, double x, double y, gpointer data)
{
  const MoraineMenu *menu = data;
  GtkWidget *widget = gtk_event_controller_get_widget (GTK_EVENT_CONTROLLER (gesture));

  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  menu->select_at (widget, x, y);
  pop_up (widget, menu, x, y);
}

/* Under the row that has the focus, if that is on screen. */
static gboolean
on_key (GtkWidget *widget, GVariant *arguments, gpointer menu)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (widget));
  double height = gtk_widget_get_height (widget);
  double x = gtk_widget_get_width (widget) / 3.0;
  double y = height / 3;
  graphene_rect_t row;

  if (focus != widget && gtk_widget_get_mapped (focus) &&
      gtk_widget_compute_bounds (focus, widget, &row) && row.origin.y >= 0 &&
      row.origin.y + row.size.height <= height)
    {
      y = row.origin.y + row.size.height - 1;
      ((const MoraineMenu *) menu)->select_at (widget, x, y);
    }
  pop_up (widget, menu, x, y);
  return TRUE;
}

void
moraine_menu_attach (GtkWidget *widget, MoraineMenu menu)
{
  MoraineMenu *copy = g_memdup2 (&menu, sizeof menu);
  GtkGesture *click = gtk_gesture_click_new ();
  GtkEventController *keys = gtk_shortcut_controller_new ();

  g_signal_connect (widget, "destroy", G_CALLBACK (take_down), NULL);
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), GDK_BUTTON_SECONDARY);
  g_signal_connect (click, "released", G_CALLBACK (on_released), copy);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (click));
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string ("Menu|<Shift>F10"),
                        gtk_callback_action_new (on_key, copy, g_free)));
  gtk_widget_add_controller (widget, keys);
}

void
moraine_menu_guard_focus (GtkMenuButton *button)
{
  g_signal_connect_object (gtk_menu_button_get_popover (button), "closed", G_CALLBACK (on_closed),
                           button, G_CONNECT_SWAPPED);
}
