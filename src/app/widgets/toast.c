#include "app/widgets/toast.h"

#include <glib/gi18n.h>

#include "app/widgets/accessible.h"
#include "model/text.h"

#define SECONDS 5
#define UNDO_SECONDS 10

struct _MoraineToast
{
  GtkBox parent_instance;
  GtkLabel *label;
  GtkWidget *undo;
  guint timeout;
};

G_DEFINE_FINAL_TYPE (MoraineToast, moraine_toast, GTK_TYPE_BOX)

static void
dismiss (MoraineToast *self)
{
  g_clear_handle_id (&self->timeout, g_source_remove);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

/* It stays while the user is about to use it. */
static gboolean
on_timeout (gpointer self)
{
  if (!(gtk_widget_get_state_flags (self) &
        (GTK_STATE_FLAG_PRELIGHT | GTK_STATE_FLAG_FOCUS_WITHIN)))
    dismiss (self);
  return G_SOURCE_CONTINUE;
}

void
moraine_toast_offer_undo (GtkWindow *window, const char *text, const char *action, GVariant *target)
{
  MoraineToast *self = g_object_get_data (G_OBJECT (window), "toast");
  g_autofree char *shown = moraine_text_clip (text, MORAINE_MOST_SHOWN);

  if (gtk_window_get_application (window) == NULL)
    return;
  gtk_label_set_text (self->label, shown);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->undo), NULL);
  g_object_set (self->undo, "action-target", target, "action-name", action, "visible",
                action != NULL, NULL);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  g_clear_handle_id (&self->timeout, g_source_remove);
  self->timeout = g_timeout_add_seconds (action != NULL ? UNDO_SECONDS : SECONDS, on_timeout, self);
}

void
moraine_toast_show (GtkWindow *window, const char *text)
{
  moraine_toast_offer_undo (window, text, NULL, NULL);
}

static void
dispose (GObject *object)
{
  g_clear_handle_id (&MORAINE_TOAST (object)->timeout, g_source_remove);
  G_OBJECT_CLASS (moraine_toast_parent_class)->dispose (object);
}

static void
moraine_toast_class_init (MoraineToastClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = dispose;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "toast");
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_ALERT);
}

static GtkWidget *
add_button (MoraineToast *self, GtkWidget *button)
{
  g_object_set (button, "valign", GTK_ALIGN_CENTER, "focus-on-click", FALSE, NULL);
  g_signal_connect_data (button, "clicked", G_CALLBACK (dismiss), self, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  gtk_box_append (GTK_BOX (self), button);
  return button;
}

static void
moraine_toast_init (MoraineToast *self)
{
  GtkWidget *close = gtk_button_new_from_icon_name ("window-close-symbolic");

  self->label =
      g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "margin-start", 6,
                    "margin-end", 6, "css-classes", (const char *[]){ "heading", NULL }, NULL);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->label));
  self->undo = add_button (self, gtk_button_new_with_mnemonic (_ ("_Undo")));
  add_button (self, close);
  gtk_widget_add_css_class (close, "circular");
  gtk_widget_add_css_class (close, "flat");
  moraine_accessible_set_name (close, _ ("Dismiss"));
}

void
moraine_toast_attach (GtkWindow *window, GtkOverlay *overlay)
{
  GtkWidget *self = g_object_new (moraine_toast_get_type (), "halign", GTK_ALIGN_CENTER, "valign",
                                  GTK_ALIGN_END, "visible", FALSE, NULL);

  gtk_overlay_add_overlay (overlay, self);
  g_object_set_data (G_OBJECT (window), "toast", self);
}
