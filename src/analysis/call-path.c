#include "analysis/call-path.h"

#include <string.h>

#include "analysis/names.h"
#include "model/limits.h"
#include "model/symbol.h"

/* What is known of a label. Each part is worked out when first needed; names are id + 1. */
typedef struct
{
  guint32 function;
  guint32 caller;
  guint32 owner;
  guint8 is_allocator;
  guint8 has_symbol;
  guint8 is_threshold_row;
  guint8 matches;
  guint8 is_entry;
} Site;

struct _MoraineCallPath
{
  MoraineCallPathOptions options;
  MoraineGrouping grouping;
  char *needle;
  MoraineStrings *strings;
  GArray *sites; /* by label */
  MoraineStep steps[MORAINE_MAX_DEPTH + 1];
};

MoraineCallPath *
moraine_call_path_new (const MoraineCallPathOptions *options, MoraineStrings *strings)
{
  MoraineCallPath *self = g_new (MoraineCallPath, 1);

  self->options = *options;
  self->grouping = moraine_rules_get_grouping (options->rules);
  if (options->across_runs && self->grouping == MORAINE_GROUP_BY_LINE)
    self->grouping = MORAINE_GROUP_BY_FUNCTION;
  self->needle = options->search != NULL && *options->search != '\0'
                     ? g_utf8_casefold (options->search, -1)
                     : NULL;
  self->strings = strings != NULL ? moraine_strings_ref (strings) : moraine_strings_new ();
  self->sites = g_array_new (FALSE, TRUE, sizeof (Site));
  return self;
}

void
moraine_call_path_free (MoraineCallPath *self)
{
  g_free (self->needle);
  moraine_strings_unref (self->strings);
  g_array_unref (self->sites);
  g_free (self);
}

MoraineStrings *
moraine_call_path_get_strings (const MoraineCallPath *self)
{
  return self->strings;
}

static inline Site *
get_site (const MoraineCallPath *self, guint32 label)
{
  return &g_array_index (self->sites, Site, label);
}

static void
parse (const MoraineCallPath *self, guint32 label, MoraineFrame *frame)
{
  moraine_frame_parse (frame, moraine_strings_get (self->strings, label));
}

static MoraineAnswer
answer (gboolean yes)
{
  return yes ? MORAINE_YES : MORAINE_NO;
}

static guint32
make_name (MoraineCallPath *self, const MoraineFrame *frame, MoraineGrouping grouping)
{
  g_autofree char *identity =
      self->options.across_runs ? moraine_symbol_identity (frame->function) : NULL;
  const char *function = identity != NULL ? identity : frame->function;
  g_autofree char *name = NULL;

  if (*frame->file == '\0')
    return moraine_strings_intern (self->strings, function);
  if (grouping == MORAINE_GROUP_BY_FILE)
    return moraine_strings_intern (self->strings, moraine_frame_short_file (frame));

  if (grouping == MORAINE_GROUP_BY_LINE)
    name = g_strdup_printf ("%s (%s)", function, moraine_frame_short_location (frame));
  else if (moraine_rules_is_vague (self->options.rules, frame))
    name = g_strdup_printf ("%s (%s)", function, moraine_frame_short_file (frame));
  return moraine_strings_intern (self->strings, name != NULL ? name : function);
}

static guint32
remember_name (MoraineCallPath *self, guint32 label, MoraineGrouping grouping, guint32 *memory)
{
  if (G_UNLIKELY (*memory == 0))
    {
      g_auto (MoraineFrame) frame = { 0 };

      parse (self, label, &frame);
      *memory = make_name (self, &frame, grouping) + 1;
    }
  return *memory - 1;
}

guint32
moraine_call_path_name_function (MoraineCallPath *self, guint32 label)
{
  return remember_name (self, label, MORAINE_GROUP_BY_FUNCTION, &get_site (self, label)->function);
}

guint32
moraine_call_path_name_caller (MoraineCallPath *self, guint32 label)
{
  if (self->grouping != MORAINE_GROUP_BY_LINE)
    return moraine_call_path_name_function (self, label);
  return remember_name (self, label, MORAINE_GROUP_BY_LINE, &get_site (self, label)->caller);
}

static void
classify (MoraineCallPath *self, guint32 label, Site *site)
{
  g_auto (MoraineFrame) frame = { 0 };
  MoraineRole role = MORAINE_ROLE_OWNER;
  const char *group = NULL;

  parse (self, label, &frame);
  if (frame.below_threshold)
    group = MORAINE_NAME_BELOW_THRESHOLD;
  else if ((role = moraine_rules_get_role (self->options.rules, &frame,
                                           self->options.pages_as_heap)) ==
           MORAINE_ROLE_SHARED_LIBRARIES)
    group = MORAINE_NAME_SHARED_LIBRARIES;
  else if (role == MORAINE_ROLE_THREAD_STACKS)
    group = MORAINE_NAME_THREAD_STACKS;
  else if (!moraine_frame_has_symbol (&frame) && *frame.file == '\0')
    group = MORAINE_NAME_UNKNOWN;

  site->is_allocator = answer (role == MORAINE_ROLE_ALLOCATOR);
  site->has_symbol = answer (moraine_frame_has_symbol (&frame));
  site->owner = (group != NULL ? moraine_strings_intern (self->strings, group)
                               : make_name (self, &frame, self->grouping)) +
                1;
}

static void
find_owner (MoraineCallPath *self, MoraineStep *step, Site *site)
{
  if (G_UNLIKELY (site->is_allocator == MORAINE_NOT_ASKED))
    classify (self, step->label, site);

  step->is_owner = site->is_allocator == MORAINE_NO;
  if (step->is_owner)
    step->owner = site->owner - 1;
  if (step->is_owner || site->has_symbol == MORAINE_YES || step->owner_label == MORAINE_NONE)
    step->owner_label = step->label;
}

static void
examine (MoraineCallPath *self, guint32 label, Site *site)
{
  g_auto (MoraineFrame) frame = { 0 };

  site->is_threshold_row = site->matches = MORAINE_NO;
  if (self->needle == NULL && *moraine_strings_get (self->strings, label) == '0')
    return;
  parse (self, label, &frame);
  site->is_threshold_row = answer (frame.below_threshold);
  site->matches = answer (self->needle != NULL && moraine_frame_mentions (&frame, self->needle));
}

const MoraineStep *
moraine_call_path_enter (MoraineCallPath *self, const MoraineNodeLine *node)
{
  guint32 label = moraine_strings_intern_len (self->strings, node->label, node->length);
  MoraineStep *step = &self->steps[node->depth];
  Site *site;

  if (G_UNLIKELY (label >= self->sites->len))
    g_array_set_size (self->sites, label + 1);
  if (node->depth == 0)
    {
      *step = (MoraineStep){ label, MORAINE_NONE, MORAINE_NONE, .is_leaf = node->n_children == 0,
                             .matched = self->needle == NULL };
      return step;
    }

  site = get_site (self, label);
  if (G_UNLIKELY (site->matches == MORAINE_NOT_ASKED))
    examine (self, label, site);
  *step = (MoraineStep){
    .label = label,
    .owner = step[-1].owner,
    .owner_label = step[-1].owner_label,
    .is_leaf = node->n_children == 0,
    .below_threshold = site->is_threshold_row == MORAINE_YES,
    .matched = step[-1].matched || site->matches == MORAINE_YES,
  };
  if (step->owner == MORAINE_NONE)
    find_owner (self, step, site);
  return step;
}

const MoraineStep *
moraine_call_path_get_step (const MoraineCallPath *self, guint depth)
{
  return &self->steps[depth];
}

guint32
moraine_call_path_charge (MoraineCallPath *self, guint depth)
{
  guint32 label = self->steps[depth].owner_label;

  return label != MORAINE_NONE ? get_site (self, label)->owner - 1
                               : moraine_strings_intern (self->strings, MORAINE_NAME_UNKNOWN);
}

gboolean
moraine_call_path_repeats_unnamed (MoraineCallPath *self, guint depth)
{
  guint32 label = self->steps[depth].label;
  Site *site = get_site (self, label);

  if (G_UNLIKELY (site->has_symbol == MORAINE_NOT_ASKED))
    {
      g_auto (MoraineFrame) frame = { 0 };

      parse (self, label, &frame);
      site->has_symbol = answer (moraine_frame_has_symbol (&frame));
    }
  return site->has_symbol == MORAINE_NO && depth > 1 &&
         moraine_call_path_name_caller (self, label) ==
             moraine_call_path_name_caller (self, self->steps[depth - 1].label);
}

gboolean
moraine_call_path_is_cut (MoraineCallPath *self, guint depth, guint limit)
{
  const MoraineStep *step = &self->steps[depth];
  Site *site = get_site (self, step->label);

  if (depth == 0 || depth < limit || !step->is_leaf || step->below_threshold)
    return FALSE;
  if (site->is_entry == MORAINE_NOT_ASKED)
    {
      g_auto (MoraineFrame) frame = { 0 };

      parse (self, step->label, &frame);
      site->is_entry = answer (moraine_rules_is_entry (self->options.rules, &frame));
    }
  return site->is_entry == MORAINE_NO;
}
