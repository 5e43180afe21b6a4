#include "app/state/recording/recent-commands.h"

#define KEY "recordings"
#define MOST_REMEMBERED 8

/* One stored number has three choices, a byte for each: the measuring, the unit of time, the
 * engine. */
#define PER_UNIT 256
#define PER_ENGINE (PER_UNIT * PER_UNIT)

GVariant *
moraine_recent_commands_list (GSettings *settings)
{
  return g_settings_get_value (settings, KEY);
}

MoraineRecordForm
moraine_recent_commands_get (GVariant *forms, gsize index)
{
  MoraineRecordForm form;

  g_variant_get_child (forms, index, "(&s&s&sub)", &form.command, &form.folder, &form.environment,
                       &form.measuring, &form.follows_children);
  form.engine = MIN (form.measuring / PER_ENGINE, MORAINE_ENGINE_HEAPTRACK);
  form.time_unit = MIN (form.measuring % PER_ENGINE / PER_UNIT, MORAINE_TIME_BYTES);
  form.measuring = MIN (form.measuring % PER_UNIT, MORAINE_MEASURING_PAGES);
  return form;
}

static void
add (GVariantBuilder *forms, MoraineRecordForm form)
{
  g_variant_builder_add (forms, "(sssub)", form.command, form.folder, form.environment,
                         form.measuring + PER_UNIT * form.time_unit + PER_ENGINE * form.engine,
                         form.follows_children);
}

void
moraine_recent_commands_add (const MoraineRecordForm *form, GSettings *settings)
{
  g_autoptr (GVariant) earlier = moraine_recent_commands_list (settings);
  GVariantBuilder forms = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(sssub)"));

  add (&forms, *form);
  for (gsize i = 0, n = 1; i < g_variant_n_children (earlier) && n < MOST_REMEMBERED; i++)
    {
      MoraineRecordForm other = moraine_recent_commands_get (earlier, i);

      if (g_str_equal (other.command, form->command) && g_str_equal (other.folder, form->folder))
        continue;
      add (&forms, other);
      n++;
    }
  g_settings_set_value (settings, KEY, g_variant_builder_end (&forms));
}
