#include "analysis/owners/sites.h"

#include "analysis/owners/name.h"
#include "model/symbol.h"

void
moraine_sites_init (MoraineSites *self, const MoraineSiteOptions *options, MoraineStrings *strings)
{
  *self = (MoraineSites){
    .options = *options,
    .grouping = options->rules->grouping,
    .strings = strings != NULL ? moraine_strings_ref (strings) : moraine_strings_new (),
    .needle = options->search != NULL && *options->search != '\0'
                  ? g_utf8_casefold (options->search, -1)
                  : NULL,
    .sites = g_array_new (FALSE, TRUE, sizeof (MoraineSite)),
  };
  moraine_run_copy (&self->run, options->run);
  self->options.run = &self->run;
}

void
moraine_sites_clear (MoraineSites *self)
{
  g_free (self->needle);
  moraine_run_clear (&self->run);
  moraine_strings_unref (self->strings);
  g_array_unref (self->sites);
}

static MoraineSite *
get_site (const MoraineSites *self, guint32 label)
{
  return &g_array_index (self->sites, MoraineSite, label);
}

static void
parse (const MoraineSites *self, guint32 label, MoraineFrame *frame)
{
  moraine_frame_parse (frame, moraine_strings_get (self->strings, label));
}

void
moraine_sites_examine (MoraineSites *self, guint32 label)
{
  g_auto (MoraineFrame) frame = { 0 };
  MoraineSite *site;

  if (label >= self->sites->len)
    g_array_set_size (self->sites, label + 1);
  site = get_site (self, label);
  site->is_examined = TRUE;
  site->matches = self->needle == NULL;
  if (self->needle == NULL && *moraine_strings_get (self->strings, label) == '0')
    return;
  parse (self, label, &frame);
  site->is_threshold_row = frame.below_threshold;
  site->matches |= self->needle != NULL && moraine_frame_mentions (&frame, self->needle);
}

static const char *
find_group (const MoraineFrame *frame, MoraineRole role)
{
  if (frame->below_threshold)
    return g_str_equal (frame->function, MORAINE_MISSING_LABEL) ? MORAINE_NAME_MISSING
                                                                : MORAINE_NAME_BELOW_THRESHOLD;
  if (role == MORAINE_ROLE_SHARED_LIBRARIES || role == MORAINE_ROLE_RUNTIME_POOL)
    return MORAINE_NAME_SHARED_LIBRARIES;
  if (role == MORAINE_ROLE_THREAD_STACKS)
    return MORAINE_NAME_THREAD_STACKS;
  if (role == MORAINE_ROLE_THREAD_ARENAS)
    return MORAINE_NAME_THREAD_ARENAS;
  return !moraine_frame_has_symbol (frame) && *frame->file == '\0' ? MORAINE_NAME_UNKNOWN : NULL;
}

void
moraine_sites_judge (MoraineSites *self, guint32 label, gboolean with_code)
{
  MoraineSite *site = get_site (self, label);
  g_auto (MoraineFrame) frame = { 0 };
  MoraineJudgement judgement = { site->role, MORAINE_CODE_PLUMBING, TRUE };
  const char *group;

  parse (self, label, &frame);
  if (!frame.below_threshold)
    judgement =
        moraine_rules_judge_label (self->options.rules, moraine_strings_get (self->strings, label),
                                   &frame, self->options.run, with_code);
  site->role = judgement.role;
  group = find_group (&frame, site->role);
  site->group = group != NULL ? moraine_strings_intern (self->strings, group) : MORAINE_NONE;
  site->object = frame.in_library ? g_str_hash (frame.file) : 0;
  site->code = with_code ? judgement.code : MORAINE_CODE_PLUMBING;
  site->has_symbol = moraine_frame_has_symbol (&frame);
  site->has_line = !frame.in_library && *frame.location != '\0';
  site->in_shared_object = moraine_frame_is_in_shared_object (&frame);
  site->in_macos =
      g_str_has_prefix (frame.file, "/usr/lib/") && g_str_has_suffix (frame.file, ".dylib");
  site->is_judged = TRUE;
  site->has_code = with_code;
}

static gboolean
is_plumbing (const MoraineSites *self, const MoraineFrame *frame)
{
  MoraineCode code;

  moraine_rules_judge (self->options.rules, frame, self->options.run, &code);
  return code == MORAINE_CODE_PLUMBING;
}

/* A vague name has its file with it anyway. */
static gboolean
is_rival (gconstpointer data, const MoraineFrame *other)
{
  const MoraineSites *self = data;

  return !moraine_rules_is_vague (self->options.rules, other) && !is_plumbing (self, other);
}

static char *
name_function (const MoraineSites *self, const MoraineFrame *frame, const char *function,
               const char *file)
{
  guint line =
      self->options.across_runs
          ? 0
          : moraine_namesakes_find_line (moraine_layout_get_namesakes (self->options.run->layout),
                                         frame, is_rival, self);

  if (line > 0 && !is_plumbing (self, frame))
    return g_strdup_printf ("%s (%s:%u)", function, file, line);
  if (moraine_name_is_group (function) || moraine_rules_is_vague (self->options.rules, frame))
    return g_strdup_printf ("%s (%s)", function, file);
  return g_strdup (function);
}

/* No name that is made here is a group's, so that a name tells its kind. */
static char *
make_name (const MoraineSites *self, const MoraineFrame *frame, MoraineGrouping grouping)
{
  gboolean across_runs = self->options.across_runs;
  const MoraineLayout *newer = self->options.newer != NULL ? self->options.newer : self->run.layout;
  g_autofree char *identity =
      across_runs ? moraine_symbol_identity (moraine_layout_find_signature (newer, frame->function))
                  : NULL;
  const char *function = identity != NULL ? identity : frame->function;
  const char *file = moraine_layout_name_file (self->options.run->layout, frame);
  const char *location = frame->location + (file - frame->file);

  if (*frame->file == '\0')
    return g_strconcat (function, moraine_name_is_group (function) ? "()" : NULL, NULL);
  if (grouping == MORAINE_GROUP_BY_FILE)
    return g_strconcat (moraine_name_is_group (file) ? "./" : "", file, NULL);
  if (!moraine_frame_has_name (frame) && !frame->in_library &&
      self->options.rules->charging == MORAINE_CHARGE_MY_CODE)
    return g_strdup (across_runs ? file : location);
  if (grouping == MORAINE_GROUP_BY_LINE && !across_runs)
    return g_strdup_printf ("%s (%s)", function, location);
  return name_function (self, frame, function, file);
}

guint32
moraine_sites_name (MoraineSites *self, guint32 label, MoraineGrouping grouping)
{
  guint32 *memory = &get_site (self, label)->names[grouping];

  if (G_UNLIKELY (*memory == 0))
    {
      g_auto (MoraineFrame) frame = { 0 };
      g_autofree char *name = NULL;

      parse (self, label, &frame);
      name = make_name (self, &frame, grouping);
      *memory = moraine_strings_intern (self->strings, name) + 1;
    }
  return *memory - 1;
}

guint32
moraine_sites_name_caller (MoraineSites *self, guint32 label)
{
  return moraine_sites_name (self, label,
                             self->grouping == MORAINE_GROUP_BY_LINE ? MORAINE_GROUP_BY_LINE
                                                                     : MORAINE_GROUP_BY_FUNCTION);
}

guint32
moraine_sites_find_name (MoraineSites *self, const char *name)
{
  g_auto (MoraineFrame) frame = { 0 };
  g_autofree char *lasting = NULL;

  if (!self->options.across_runs || moraine_name_is_group (name))
    return moraine_strings_intern (self->strings, name);
  moraine_frame_parse (&frame, name);
  lasting = make_name (self, &frame, MORAINE_GROUP_BY_FUNCTION);
  return moraine_strings_intern (self->strings, lasting);
}

gboolean
moraine_sites_is_entry (MoraineSites *self, guint32 label)
{
  MoraineSite *site = get_site (self, label);

  if (!site->is_entry_known)
    {
      g_auto (MoraineFrame) frame = { 0 };

      parse (self, label, &frame);
      site->is_entry = moraine_rules_is_entry (self->options.rules, &frame);
      site->is_entry_known = TRUE;
    }
  return site->is_entry;
}

gboolean
moraine_sites_is_kept (MoraineSites *self, guint32 label)
{
  MoraineSite *site = get_site (self, label);

  if (!site->is_kept_known)
    {
      g_auto (MoraineFrame) frame = { 0 };

      parse (self, label, &frame);
      site->is_kept = moraine_rules_is_kept (self->options.rules, &frame);
      site->is_kept_known = TRUE;
    }
  return site->is_kept;
}

gboolean
moraine_sites_is_bare_method (MoraineSites *self, guint32 label)
{
  MoraineSite *site = get_site (self, label);

  if (!site->is_bare_known)
    {
      g_auto (MoraineFrame) frame = { 0 };

      parse (self, label, &frame);
      site->is_bare =
          site->group == MORAINE_NONE &&
          moraine_namesakes_has (moraine_layout_get_namesakes (self->options.run->layout), &frame);
      site->is_bare_known = TRUE;
    }
  return site->is_bare;
}
