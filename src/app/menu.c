#include "app/menu.h"

typedef struct
{
  const char *id;
  MoraineMenuFunc select_at;
} Attachment;

static gboolean
take_down (gpointer popover)
{
  GtkWidget *parent = gtk_widget_get_parent (popover);

  if (parent != NULL && g_object_get_data (popover, "has-tooltip") != NULL)
    gtk_widget_set_has_tooltip (parent, TRUE);
  gtk_widget_unparent (popover);
  return G_SOURCE_REMOVE;
}

/* The chosen item's action is activated after the menu has closed, and needs its parent. */
static void
on_closed (GtkWidget *popover)
{
  g_idle_add_full (G_PRIORITY_DEFAULT, take_down, g_object_ref (popover), g_object_unref);
}

static void
pop_up (GtkWidget *widget, const char *id, double x, double y)
{
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (widget));
  GtkWidget *popover = gtk_popover_menu_new_from_model (
      G_MENU_MODEL (gtk_application_get_menu_by_id (gtk_window_get_application (window), id)));

  /* A tooltip that is due would cover the menu. */
  g_object_set_data (G_OBJECT (popover), "has-tooltip",
                     GINT_TO_POINTER (gtk_widget_get_has_tooltip (widget)));
  gtk_widget_set_has_tooltip (widget, FALSE);

  gtk_widget_set_parent (popover, widget);
  gtk_widget_set_halign (popover, GTK_ALIGN_START);
  gtk_popover_set_has_arrow (GTK_POPOVER (popover), FALSE);
  gtk_popover_set_pointing_to (GTK_POPOVER (popover), &(GdkRectangle){ (int) x, (int) y, 1, 1 });
  g_signal_connect (popover, "closed", G_CALLBACK (on_closed), NULL);
  gtk_popover_popup (GTK_POPOVER (popover));
}

static void
on_pressed (GtkGesture *gesture, int n_presses, double x, double y, gpointer data)
{
  const Attachment *attachment = data;
  GtkWidget *widget = gtk_event_controller_get_widget (GTK_EVENT_CONTROLLER (gesture));

  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  attachment->select_at (widget, x, y);
  pop_up (widget, attachment->id, x, y);
}

static gboolean
on_key (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  pop_up (widget, ((const Attachment *) data)->id, gtk_widget_get_width (widget) / 3.0,
          gtk_widget_get_height (widget) / 3.0);
  return TRUE;
}

void
moraine_menu_attach (GtkWidget *widget, const char *id, MoraineMenuFunc select_at)
{
  Attachment *attachment = g_memdup2 (&(Attachment){ id, select_at }, sizeof *attachment);
  GtkGesture *click = gtk_gesture_click_new ();
  GtkEventController *keys = gtk_shortcut_controller_new ();

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), GDK_BUTTON_SECONDARY);
  g_signal_connect (click, "pressed", G_CALLBACK (on_pressed), attachment);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (click));
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string ("Menu|<Shift>F10"),
                        gtk_callback_action_new (on_key, attachment, g_free)));
  gtk_widget_add_controller (widget, keys);
}

/* The key is used up even if its action is disabled: an arrow at the last snapshot is not to move
 * the focus. */
static gboolean
activate_action (GtkWidget *widget, GVariant *arguments, gpointer name)
{
  gtk_widget_activate_action_variant (widget, name, NULL);
  return TRUE;
}

void
moraine_menu_add_shortcuts (GtkWidget *widget, const char *const *pairs)
{
  GtkEventController *keys = gtk_shortcut_controller_new ();

  for (; *pairs != NULL; pairs += 2)
    gtk_shortcut_controller_add_shortcut (
        GTK_SHORTCUT_CONTROLLER (keys),
        gtk_shortcut_new (gtk_shortcut_trigger_parse_string (pairs[0]),
                          gtk_callback_action_new (activate_action, (gpointer) pairs[1], NULL)));
  gtk_widget_add_controller (widget, keys);
}
