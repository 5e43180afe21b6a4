#include "app/views/banner.h"

#include <glib/gi18n.h>

/* Of the first warning that says so; or NULL. */
static char *
describe_damage (const MoraineQuery *query)
{
  const MoraineAnalysis *runs[] = { query->analysis, query->other_run };

  for (guint run = 0; run < G_N_ELEMENTS (runs) && runs[run] != NULL; run++)
    for (guint i = 0; i < runs[run]->profile->warnings->len; i++)
      {
        const MoraineWarning *warning =
            &g_array_index (runs[run]->profile->warnings, MoraineWarning, i);
        g_autofree char *text = warning->data_lost ? moraine_warning_format (warning) : NULL;

        if (text != NULL)
          return run == 0 ? g_steal_pointer (&text)
                          : g_strconcat (_ ("Baseline"), ": ", text, NULL);
      }
  return NULL;
}

static void
update (GtkWidget *banner)
{
  MoraineState *state = moraine_state_of (banner);
  const MoraineLoader *stale = moraine_state_find_stale (state);
  g_autofree char *text = NULL;

  if (stale == NULL)
    text = describe_damage (moraine_state_get_query (state));
  else if (stale == &state->inputs->loaders[MORAINE_INPUT_BASELINE])
    text = g_strdup_printf (_ ("The baseline, %s, has changed on disk."), stale->input.name);
  else
    text = g_strdup (_ ("The file has changed on disk."));
  gtk_widget_set_visible (banner, text != NULL);
  g_object_set (gtk_widget_get_first_child (banner), "label", text, NULL);
  g_object_set (gtk_widget_get_last_child (banner), "label",
                stale != NULL ? _ ("_Reload") : _ ("_Details"), "action-name",
                stale != NULL ? "win.reload" : "win.show-warnings", NULL);
}

GtkWidget *
moraine_banner_new (MoraineState *state)
{
  GtkWidget *banner = g_object_new (GTK_TYPE_BOX, "spacing", 8, "visible", FALSE, "css-classes",
                                    (const char *[]){ "strip", "notice", NULL }, NULL);

  gtk_box_append (GTK_BOX (banner), g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE,
                                                  "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  gtk_box_append (GTK_BOX (banner), gtk_button_new_with_mnemonic (""));
  moraine_state_watch (state, MORAINE_CHANGED_INPUTS | MORAINE_CHANGED_BASELINE,
                       G_CALLBACK (update), banner);
  return banner;
}
