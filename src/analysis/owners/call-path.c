#include "analysis/owners/call-path.h"

#include "analysis/owners/name.h"

/* For a name, a bit for each split that lists it. */
typedef struct
{
  guint8 owners;
  guint8 passed;
} Listing;

G_STATIC_ASSERT (MORAINE_MAX_SPLITS <= 8);

static Listing *
add_listing (MoraineCallPath *self, const char *name)
{
  guint32 id = moraine_sites_find_name (&self->sites, name);

  if (id >= self->listings->len)
    g_array_set_size (self->listings, id + 1);
  return &g_array_index (self->listings, Listing, id);
}

static Listing
get_listing (const MoraineCallPath *self, guint32 name)
{
  return name < self->listings->len ? g_array_index (self->listings, Listing, name)
                                    : (Listing){ 0 };
}

MoraineCallPath *
moraine_call_path_new (const MoraineSiteOptions *options, MoraineStrings *strings)
{
  MoraineCallPath *self = g_new (MoraineCallPath, 1);

  moraine_sites_init (&self->sites, options, strings);
  self->is_my_code = options->rules->charging == MORAINE_CHARGE_MY_CODE;
  self->unknown = moraine_strings_intern (self->sites.strings, MORAINE_NAME_UNKNOWN);
  self->n_splits = moraine_rules_count_splits (options->rules);
  self->labels = g_array_new (FALSE, TRUE, sizeof (guint32));
  self->listings = g_array_new (FALSE, TRUE, sizeof (Listing));
  for (guint level = 0; level < self->n_splits; level++)
    {
      const MoraineSplit *split = moraine_rules_get_split (options->rules, level);

      self->splits[level] = split->kind;
      for (char **name = split->owners; *name != NULL; name++)
        add_listing (self, *name)->owners |= 1 << level;
      for (char **name = split->passed; name != NULL && *name != NULL; name++)
        add_listing (self, *name)->passed |= 1 << level;
    }
  return self;
}

void
moraine_call_path_free (MoraineCallPath *self)
{
  moraine_sites_clear (&self->sites);
  g_array_unref (self->listings);
  g_array_unref (self->labels);
  g_free (self);
}

static MoraineOwner
name_claim (MoraineCallPath *self, const MoraineClaim *claim)
{
  MoraineOwner owner = { self->unknown, MORAINE_NONE };

  if (claim->depth == 0)
    return owner;
  owner = (MoraineOwner){ moraine_sites_get (&self->sites, claim->label)->group, claim->label,
                          claim->depth };
  if (owner.name == MORAINE_NONE)
    {
      owner.name = moraine_sites_name (&self->sites, claim->label, self->sites.grouping);
      owner.is_frame = owner.name == moraine_sites_name_caller (&self->sites, claim->label);
    }
  return owner;
}

/* Moves @owner outward to the caller that a split charges. Returns FALSE if the path has none up to
 * @depth; @owner is then the last one that was passed over. */
static gboolean
find_caller (MoraineCallPath *self, guint level, guint depth, MoraineOwner *owner)
{
  MoraineSites *sites = &self->sites;
  guint32 callee =
      owner->depth > 0 ? moraine_sites_name_caller (sites, owner->label) : MORAINE_NONE;

  for (guint at = owner->depth + 1; at <= depth; at++)
    {
      guint32 label = self->steps[at].label;
      const MoraineSite *site = moraine_sites_get_judged (sites, label, TRUE);
      guint32 name = moraine_sites_name_caller (sites, label);

      if (site->is_threshold_row)
        {
          *owner = (MoraineOwner){ site->group, label, at };
          return TRUE;
        }
      if (name == callee || site->code == MORAINE_CODE_PLUMBING)
        continue;
      *owner = (MoraineOwner){ name, label, at, TRUE };
      if (!(get_listing (self, name).passed & 1 << level))
        return TRUE;
    }
  return FALSE;
}

/* Returns FALSE if frames beyond @depth could still change the owner. */
static gboolean
apply_splits (MoraineCallPath *self, guint depth, MoraineOwner *owner)
{
  gboolean is_final = TRUE;

  for (guint level = 0; level < self->n_splits && owner->name != MORAINE_NONE; level++)
    {
      MoraineSplitKind kind = self->splits[level];
      gboolean is_listed = (get_listing (self, owner->name).owners & 1 << level) != 0;

      if (is_listed == (kind == MORAINE_SPLIT_OTHER))
        owner->name = MORAINE_NONE;
      else if (kind == MORAINE_SPLIT_CALLERS)
        is_final &= find_caller (self, level, depth, owner);
      else if (kind == MORAINE_SPLIT_LINES && owner->depth > 0)
        *owner =
            (MoraineOwner){ moraine_sites_name (&self->sites, owner->label, MORAINE_GROUP_BY_LINE),
                            owner->label, owner->depth, TRUE };
    }
  return is_final;
}

static void
seek_owner (MoraineCallPath *self, MoraineStep *step, guint depth)
{
  if (!step->claim.is_final)
    (self->is_my_code ? moraine_claim_my_code : moraine_claim_any_code) (&step->claim, &self->sites,
                                                                         step->label, depth);
  if (!step->claim.is_final)
    return;
  step->owner = name_claim (self, &step->claim);
  step->is_settled = step->settles = apply_splits (self, depth, &step->owner);
}

static inline guint32
intern_label (MoraineCallPath *self, const MoraineNodeInfo *node)
{
  guint32 callee = node->depth > 0 ? self->steps[node->depth - 1].label : self->unknown;
  guint32 *known;

  if (node->label_number == 0)
    return moraine_strings_intern_after (self->sites.strings, callee, node->label, node->length);
  if (node->label_number >= self->labels->len)
    g_array_set_size (self->labels, node->label_number + 1);
  known = &g_array_index (self->labels, guint32, node->label_number);
  if (*known == 0)
    *known = moraine_strings_intern_len (self->sites.strings, node->label, node->length) + 1;
  return *known - 1;
}

const MoraineStep *
moraine_call_path_enter (MoraineCallPath *self, const MoraineNodeInfo *node)
{
  guint32 label = intern_label (self, node);
  const MoraineSite *site = moraine_sites_get (&self->sites, label);
  MoraineStep *step = &self->steps[node->depth];

  if (node->depth == 0)
    {
      *step = (MoraineStep){ .matched = self->sites.needle == NULL };
    }
  else
    {
      *step = step[-1];
      step->below_threshold = site->is_threshold_row;
      step->matched |= site->matches;
      step->settles = FALSE;
    }
  step->label = label;
  step->bytes = node->bytes;
  step->is_leaf = node->n_children == 0;
  if (node->depth > 0 && !step->is_settled)
    seek_owner (self, step, node->depth);
  step->all_count = step->matched &&
                    (self->n_splits == 0 || (step->is_settled && step->owner.name != MORAINE_NONE));
  return step;
}

MoraineOwner
moraine_call_path_charge (MoraineCallPath *self, guint depth)
{
  const MoraineStep *step = &self->steps[depth];
  MoraineOwner owner = step->owner;

  if (!step->is_settled)
    {
      owner = name_claim (self, &step->claim);
      apply_splits (self, depth, &owner);
    }
  if (!step->matched)
    owner.name = MORAINE_NONE;
  return owner;
}

gboolean
moraine_call_path_repeats_unnamed (MoraineCallPath *self, guint depth)
{
  guint32 label = self->steps[depth].label;

  return depth > 1 &&
         moraine_sites_name_caller (&self->sites, label) ==
             moraine_sites_name_caller (&self->sites, self->steps[depth - 1].label) &&
         !moraine_sites_get_judged (&self->sites, label, FALSE)->has_symbol;
}

gboolean
moraine_call_path_is_cut (MoraineCallPath *self, guint depth, guint limit)
{
  const MoraineStep *step = &self->steps[depth];

  return depth > 0 && depth >= limit && step->is_leaf && !step->below_threshold &&
         !moraine_sites_is_entry (&self->sites, step->label);
}
