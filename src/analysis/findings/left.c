#include "analysis/findings/left.h"

#include <glib/gi18n.h>

#include "analysis/owners/call-path.h"
#include "analysis/owners/frame-matcher.h"
#include "analysis/owners/name.h"
#include "analysis/owners/suppressions.h"
#include "model/maths.h"

/* libc keeps what a few threads had for the next ones. More is of threads that were never joined.
 */
#define MOST_OF_THREADS 8192

/* A stack's blocks have piled up if they are of so many parts of the run, one in its second half.
 */
#define LEAST_PARTS 4
#define LEAST_BLOCKS 10
#define NAME_ROOM 36

/* The keys of the tally. One for each suppression follows, and then one for each owner's label. */
enum
{
  OF_RUNTIME,
  OF_THREADS,
  N_KEYS
};

typedef struct
{
  MoraineVisitor visitor;
  MoraineCallPath *call_path;
  MoraineFrameMatcher *matcher; /* or NULL */
  GPtrArray *patterns;
  GHashTable *verdicts; /* by label: the suppression that matches it */
  GArray *owners;       /* by label + 1: the name of the owner that it stands for */

  /* Of the stack at hand. */
  guint32 suppression;
  gboolean is_kept;
  gboolean starts_thread;
  gboolean is_programs; /* code other than the runtime's has asked for it */
  gboolean matches;
} Counter;

static guint32
find_suppression (Counter *self, guint32 label, const char *object)
{
  g_auto (MoraineFrame) frame = { 0 };
  gpointer verdict;

  if (!g_hash_table_lookup_extended (self->verdicts, GUINT_TO_POINTER (label), NULL, &verdict))
    {
      moraine_frame_parse (&frame, moraine_strings_get (self->call_path->sites.strings, label));
      verdict = GUINT_TO_POINTER (moraine_suppressions_match (self->patterns, &frame, object));
      g_hash_table_insert (self->verdicts, GUINT_TO_POINTER (label), verdict);
    }
  return GPOINTER_TO_UINT (verdict);
}

static void
count (Counter *self, guint depth)
{
  MoraineOwner owner = moraine_call_path_charge (self->call_path, depth);
  guint32 place = owner.label + 1;
  guint32 key = N_KEYS + self->patterns->len + place;

  g_array_set_size (self->owners, MAX (self->owners->len, place + 1));
  g_array_index (self->owners, guint32, place) = owner.name;
  if (self->suppression != MORAINE_NONE)
    key = N_KEYS + self->suppression;
  else if (self->is_kept)
    key = self->starts_thread ? OF_THREADS : OF_RUNTIME;
  if (owner.name != MORAINE_NONE && (self->matches || key < N_KEYS))
    moraine_tally_add (&self->visitor.tally, key, 1);
}

/* It is shown one stack at a time. */
static gboolean
enter (MoraineVisitor *visitor, const MoraineNodeInfo *node)
{
  Counter *self = (Counter *) visitor;
  MoraineSites *sites = &self->call_path->sites;
  const MoraineStep *step = moraine_call_path_enter (self->call_path, node);
  MoraineCode code;

  if (node->depth == 0)
    {
      moraine_tally_reset (&visitor->tally);
      self->suppression = MORAINE_NONE;
      self->is_kept = self->starts_thread = self->is_programs = FALSE;
      self->matches = self->matcher == NULL;
      return TRUE;
    }
  code = moraine_sites_get_judged (sites, step->label, TRUE)->code;
  self->starts_thread |=
      self->is_kept && !self->is_programs &&
      g_strstr_len (node->label, (gssize) node->length, "pthread_create") != NULL;
  self->is_programs |= code != MORAINE_CODE_PLUMBING && code != MORAINE_CODE_RUNTIME;
  self->is_kept =
      self->is_kept || (!self->is_programs && moraine_sites_is_kept (sites, step->label));
  self->matches = self->matches || moraine_frame_matcher_match (self->matcher, step->label);
  if (self->patterns->len > 0 && self->suppression == MORAINE_NONE)
    self->suppression = find_suppression (self, step->label, node->object);
  if (!self->is_programs || !self->matches || !step->is_settled ||
      (self->patterns->len > 0 && self->suppression == MORAINE_NONE))
    return TRUE;
  count (self, node->depth);
  return FALSE;
}

static void
leave (MoraineVisitor *visitor, guint depth, guint64 rest)
{
  if (rest > 0)
    count ((Counter *) visitor, depth);
}

static void
add_patterns (GPtrArray *all, const char *const *patterns)
{
  for (; patterns != NULL && *patterns != NULL; patterns++)
    if (!g_ptr_array_find_with_equal_func (all, *patterns, g_str_equal, NULL))
      g_ptr_array_add (all, (gpointer) *patterns);
}

/* By key: all of its blocks, but of the program's only those that piled up. */
static MoraineLeak *
add_up (MoraineLeft *self, const Counter *counter, const GArray *all)
{
  guint first_owner = N_KEYS + counter->patterns->len;
  MoraineLeak *sums = g_new0 (MoraineLeak, first_owner + counter->owners->len);

  for (guint i = 0; i < all->len; i++)
    {
      const MoraineBlocks *blocks = &g_array_index (all, MoraineBlocks, i);

      *(blocks->key >= first_owner ? &self->bytes
        : blocks->key >= N_KEYS    ? &self->suppressed
                                   : &self->of_runtime) += blocks->size * blocks->count;
      if (blocks->key >= first_owner && (__builtin_popcount (blocks->parts) < LEAST_PARTS ||
                                         blocks->parts >> MORAINE_N_PARTS / 2 == 0))
        continue;
      sums[blocks->key].bytes += blocks->size * blocks->count;
      sums[blocks->key].count += blocks->count;
    }
  return sums;
}

static int
compare_counts (gconstpointer a, gconstpointer b)
{
  return MORAINE_COMPARE (((const MoraineLeak *) b)->count, ((const MoraineLeak *) a)->count);
}

static void
list_leaks (MoraineLeft *self, const Counter *counter, MoraineLeak *sums)
{
  for (guint i = 0; i < counter->patterns->len; i++, sums++)
    {
      sums->name = moraine_strings_get (
          self->strings, moraine_strings_intern (self->strings, counter->patterns->pdata[i]));
      g_array_append_vals (self->known, sums, 1);
    }
  for (guint place = 0; place < counter->owners->len; place++, sums++)
    if (sums->count >= LEAST_BLOCKS)
      {
        sums->name =
            moraine_strings_get (self->strings, g_array_index (counter->owners, guint32, place));
        sums->label = place > 0 ? moraine_strings_get (self->strings, place - 1) : NULL;
        g_array_append_vals (self->piles, sums, 1);
      }
  g_array_sort (self->piles, compare_counts);
}

MoraineLeft *
moraine_left_measure (MoraineProfile *profile, MoraineRules *rules, const char *pattern)
{
  MoraineLeft *self = g_new (MoraineLeft, 1);
  g_autoptr (MoraineRules) unsplit = moraine_rules_new_charging (rules, rules->charging);
  g_autoptr (MoraineCallPath) call_path =
      moraine_call_path_new (&(MoraineSiteOptions){ unsplit, &profile->run }, NULL);
  g_autoptr (MoraineFrameMatcher) matcher =
      pattern != NULL ? moraine_frame_matcher_new (&(MoraineFrameFilter){ .pattern = pattern },
                                                   &call_path->sites)
                      : NULL;
  g_autoptr (GPtrArray) patterns = g_ptr_array_new ();
  g_autoptr (GHashTable) verdicts = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) owners = g_array_new (FALSE, TRUE, sizeof (guint32));
  Counter counter = {
    { enter, leave, .tally = moraine_tally_make () }, call_path, matcher, patterns, verdicts, owners
  };
  g_autoptr (GArray) blocks = NULL;
  g_autofree MoraineLeak *sums = NULL;

  *self = (MoraineLeft){ .piles = g_array_new (FALSE, FALSE, sizeof (MoraineLeak)),
                         g_array_new (FALSE, FALSE, sizeof (MoraineLeak)),
                         moraine_strings_ref (call_path->sites.strings) };
  add_patterns (patterns, moraine_rules_get_known_leaks (rules));
  add_patterns (patterns, (const char *const *) profile->run.known_leaks);
  blocks = moraine_profile_list_blocks (profile, profile->timeline->n_snapshots - 1,
                                        &counter.visitor, TRUE);
  moraine_tally_clear (&counter.visitor.tally);
  sums = add_up (self, &counter, blocks);
  list_leaks (self, &counter, sums + N_KEYS);
  if (sums[OF_THREADS].bytes > MOST_OF_THREADS && pattern == NULL)
    {
      self->bytes += sums[OF_THREADS].bytes;
      self->of_runtime -= sums[OF_THREADS].bytes;
    }
  return self;
}

void
moraine_left_free (MoraineLeft *self)
{
  g_array_unref (self->piles);
  g_array_unref (self->known);
  moraine_strings_unref (self->strings);
  g_free (self);
}

char *
moraine_left_describe_pile (const MoraineLeak *pile)
{
  g_autofree char *count = moraine_format_count (pile->count);
  g_autofree char *name = moraine_name_display_briefly (pile->name, NAME_ROOM);
  g_auto (MoraineFrame) frame = { 0 };

  moraine_frame_parse (&frame, pile->label != NULL ? pile->label : "");
  return g_strdup_printf (
      /* Translators: a count of ten or more, and a function or a line of source */
      _ ("%s blocks piled up at %s"), count,
      moraine_frame_get_line (&frame) > 0 ? moraine_frame_short_location (&frame) : name);
}

GStrv
moraine_left_describe_known (const MoraineLeft *self)
{
  GStrv lines = g_new0 (char *, self->known->len + 1);

  for (guint i = 0; i < self->known->len; i++)
    {
      const MoraineLeak *leak = &g_array_index (self->known, MoraineLeak, i);
      g_autofree char *size = moraine_format_amount_exact (MORAINE_MEASURE_BYTES, leak->bytes);

      lines[i] =
          leak->count > 0
              /* Translators: a pattern of known leaks, and a size */
              ? g_strdup_printf (_ ("“%s” hides %s"), leak->name, size)
              : g_strdup_printf (self->suppressed > 0 ? _ ("“%s” matches nothing else that is left")
                                                      : _ ("“%s” matches nothing that is left"),
                                 leak->name);
    }
  return lines;
}

char *
moraine_left_describe (const MoraineLeft *self, MoraineRunEnd end)
{
  g_autofree char *size = moraine_format_amount_exact (
      MORAINE_MEASURE_BYTES,
      self->bytes + (end != MORAINE_END_EXIT ? self->of_runtime + self->suppressed : 0));
  g_autofree char *kept = moraine_format_size (self->of_runtime);

  if (end == MORAINE_END_CROPPED)
    /* Translators: %s is a size */
    return g_strdup_printf (_ ("%s in use at the end of the range"), size);
  if (end != MORAINE_END_EXIT)
    /* Translators: %s is a size */
    return g_strdup_printf (_ ("The exit was not recorded; %s was in use at the end"), size);
  if (self->of_runtime == 0)
    /* Translators: %s is a size */
    return g_strdup_printf (_ ("%s left at exit"), size);
  /* Translators: two sizes */
  return g_strdup_printf (_ ("%s left at exit, and %s that the runtime keeps"), size, kept);
}
