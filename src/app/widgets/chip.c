#include "app/widgets/chip.h"

#include "app/widgets/accessible.h"
#include "app/widgets/menu.h"
#include "model/text.h"

#define LEAST_CHARACTERS 3

static GtkWidget *
create_label (void)
{
  return g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "width-chars",
                       LEAST_CHARACTERS, "hexpand", TRUE, NULL);
}

GtkWidget *
moraine_chip_new (const char *style_class)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
  GtkWidget *chip = g_object_new (GTK_TYPE_BUTTON, "child", box, "visible", FALSE, "hexpand", FALSE,
                                  "valign", GTK_ALIGN_CENTER, "focus-on-click", FALSE, NULL);

  gtk_box_append (GTK_BOX (box), create_label ());
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_IMAGE, "icon-name", "window-close-symbolic",
                                "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  gtk_widget_add_css_class (chip, "chip");
  if (style_class != NULL)
    gtk_widget_add_css_class (chip, style_class);
  return chip;
}

static void
show (GtkWidget *widget, gboolean visible)
{
  if (!visible && (gtk_widget_get_state_flags (widget) & GTK_STATE_FLAG_FOCUS_WITHIN))
    gtk_widget_activate_action (widget, "win.focus-chart", NULL);
  gtk_widget_set_visible (widget, visible);
}

void
moraine_chip_set (GtkWidget *chip, const char *text, const char *detail, gboolean has_cross)
{
  GtkWidget *box = gtk_button_get_child (GTK_BUTTON (chip));
  g_autofree char *plain = g_strjoin ("\n", text, detail, NULL);
  g_autofree char *tooltip = moraine_text_bind_units (plain);

  show (chip, text != NULL);
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_first_child (box)), text);
  gtk_widget_set_visible (gtk_widget_get_last_child (box), has_cross);
  gtk_widget_set_tooltip_text (chip, tooltip);
  moraine_accessible_set_name (chip, plain);
}

GtkWidget *
moraine_chip_new_chooser (const char *menu_id, const char *tooltip)
{
  GtkApplication *application = GTK_APPLICATION (g_application_get_default ());
  GtkWidget *chooser = g_object_new (
      GTK_TYPE_MENU_BUTTON, "child", create_label (), "always-show-arrow", TRUE, "has-frame", FALSE,
      "hexpand", FALSE, "valign", GTK_ALIGN_CENTER, "focus-on-click", FALSE, "tooltip-text",
      tooltip, "css-classes", (const char *[]){ "chooser", "whole", NULL }, "menu-model",
      gtk_application_get_menu_by_id (application, menu_id), NULL);

  moraine_menu_guard_focus (GTK_MENU_BUTTON (chooser));
  return chooser;
}

void
moraine_chip_set_choice (GtkWidget *chooser, const char *text)
{
  show (chooser, text != NULL);
  gtk_label_set_text (GTK_LABEL (gtk_menu_button_get_child (GTK_MENU_BUTTON (chooser))), text);
  if (text != NULL)
    moraine_accessible_set_name (chooser, text);
}
