#include "reader/warnings.h"

#include <glib/gi18n.h>

#include "model/format.h"

#define MAX_WARNINGS 100

static void
clear_warning (gpointer data)
{
  g_free (((MoraineWarning *) data)->text);
}

GArray *
moraine_warnings_new (void)
{
  GArray *warnings = g_array_new (FALSE, FALSE, sizeof (MoraineWarning));

  g_array_set_clear_func (warnings, clear_warning);
  return warnings;
}

void
moraine_warnings_add (GArray *warnings, guint64 line, gboolean data_lost, char *text)
{
  MoraineWarning warning = { line, text, data_lost };

  if (warnings->len >= MAX_WARNINGS)
    {
      g_free (text);
      if (warnings->len > MAX_WARNINGS)
        return;
      warning = (MoraineWarning){
        line, g_strdup (_ ("there is more damage from here on, which is not listed")), TRUE
      };
    }
  g_array_append_val (warnings, warning);
}

void
moraine_warnings_add_damage (GArray *warnings, guint64 line, MoraineDamage damage, guint64 snapshot)
{
  moraine_warnings_add (warnings, line, TRUE, moraine_damage_describe (damage, snapshot));
}

char *
moraine_warning_format (const MoraineWarning *warning)
{
  g_autofree char *line = moraine_format_number (warning->line);

  /* Translators: a line number in a file, and what is wrong there */
  return warning->line > 0 ? g_strdup_printf (_ ("Line %s: %s"), line, warning->text)
                           : g_strdup (warning->text);
}
