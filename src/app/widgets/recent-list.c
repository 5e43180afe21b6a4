#include "app/widgets/recent-list.h"

#include <glib/gi18n.h>

#include "app/widgets/accessible.h"

#define MAX_ROWS 6

struct _MoraineRecentList
{
  AdwBin parent_instance;
};

G_DEFINE_FINAL_TYPE (MoraineRecentList, moraine_recent_list, ADW_TYPE_BIN)

void
moraine_recent_list_add (GFile *file)
{
  g_autofree char *uri = g_file_get_uri (file);
  GtkRecentData data = { .mime_type = "application/x-valgrind-massif",
                         .app_name = "Moraine",
                         .app_exec = "moraine %u" };

  /* A pipe's name means nothing later. */
  if (!g_str_has_prefix (uri, "file:///dev/") && !g_str_has_prefix (uri, "file:///proc/"))
    gtk_recent_manager_add_full (gtk_recent_manager_get_default (), uri, &data);
}

void
moraine_recent_list_remove_in (GFile *folder)
{
  GList *items = gtk_recent_manager_get_items (gtk_recent_manager_get_default ());

  for (GList *link = items; link != NULL; link = link->next)
    {
      const char *uri = gtk_recent_info_get_uri (link->data);
      g_autoptr (GFile) file = g_file_new_for_uri (uri);

      if (g_file_has_parent (file, folder))
        gtk_recent_manager_remove_item (gtk_recent_manager_get_default (), uri, NULL);
    }
  g_list_free_full (items, (GDestroyNotify) gtk_recent_info_unref);
}

static int
compare_newest_first (gconstpointer a, gconstpointer b)
{
  return g_date_time_compare (gtk_recent_info_get_modified ((GtkRecentInfo *) b),
                              gtk_recent_info_get_modified ((GtkRecentInfo *) a));
}

static GtkWidget *
create_row (GtkRecentInfo *info)
{
  g_autofree char *place = gtk_recent_info_get_uri_display (info);
  g_autofree char *folder = g_path_get_dirname (place != NULL ? place : "");
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", TRUE,
                                 "title-lines", 1, "subtitle-lines", 1, NULL);

  g_object_set (row, "title", gtk_recent_info_get_display_name (info), "subtitle", folder, NULL);
  g_object_set_data_full (G_OBJECT (row), "uri", g_strdup (gtk_recent_info_get_uri (info)), g_free);
  return row;
}

/* A row with an action of its own would not come here. */
static void
on_row_activated (GtkWidget *list, GObject *row)
{
  GtkWidget *popover = gtk_widget_get_ancestor (list, GTK_TYPE_POPOVER);

  gtk_widget_activate_action (list, "app.open", "s", g_object_get_data (row, "uri"));
  if (popover != NULL)
    gtk_popover_popdown (GTK_POPOVER (popover));
}

/* The list is read only when it is about to be seen. */
static void
map (GtkWidget *widget)
{
  GList *items = g_list_sort (gtk_recent_manager_get_items (gtk_recent_manager_get_default ()),
                              compare_newest_first);
  GtkListBox *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE,
                                   "css-classes", (const char *[]){ "boxed-list", NULL }, NULL);
  guint n_rows = 0;

  for (GList *link = items; link != NULL && n_rows < MAX_ROWS; link = link->next)
    if (gtk_recent_info_has_application (link->data, "Moraine") &&
        !g_regex_match_simple ("\\.(png|svg|pdf|html)$", gtk_recent_info_get_uri (link->data),
                               G_REGEX_CASELESS, 0))
      {
        gtk_list_box_append (list, create_row (link->data));
        n_rows++;
      }
  g_list_free_full (items, (GDestroyNotify) gtk_recent_info_unref);

  gtk_list_box_set_placeholder (list,
                                g_object_new (GTK_TYPE_LABEL, "label", _ ("No recent profiles"),
                                              "css-classes", (const char *[]){ "dim-label", NULL },
                                              "margin-top", 12, "margin-bottom", 12, NULL));
  moraine_accessible_set_name (GTK_WIDGET (list), _ ("Recent Profiles"));
  g_signal_connect (list, "row-activated", G_CALLBACK (on_row_activated), NULL);
  /* Only a popover needs to say that it is empty. */
  gtk_widget_set_visible (GTK_WIDGET (list),
                          n_rows > 0 || gtk_widget_get_ancestor (widget, GTK_TYPE_POPOVER) != NULL);
  adw_bin_set_child (ADW_BIN (widget), GTK_WIDGET (list));
  GTK_WIDGET_CLASS (moraine_recent_list_parent_class)->map (widget);
}

static void
moraine_recent_list_class_init (MoraineRecentListClass *klass)
{
  GTK_WIDGET_CLASS (klass)->map = map;
}

static void
moraine_recent_list_init (MoraineRecentList *self)
{
}
