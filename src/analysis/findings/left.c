#include "analysis/findings/left.h"

#include <glib/gi18n.h>

#include "analysis/owners/call-path.h"
#include "analysis/owners/frame-matcher.h"

/* libc keeps what a few threads had for the next ones. More is of threads that were never joined.
 */
#define MOST_OF_THREADS 8192

typedef struct
{
  guint8 is_kept;
  guint8 is_programs; /* code other than the runtime's has asked for it */
  guint8 matches;
} Level;

typedef struct
{
  MoraineVisitor visitor;
  MoraineCallPath *call_path;
  MoraineFrameMatcher *matcher; /* or NULL */
  MoraineLeft left;
  guint64 of_threads; /* among the runtime's */
  Level levels[MORAINE_MAX_DEPTH + 1];
} Counter;

static gboolean
enter (MoraineVisitor *visitor, const MoraineNodeInfo *node)
{
  Counter *self = (Counter *) visitor;
  MoraineSites *sites = &self->call_path->sites;
  guint32 label = moraine_call_path_enter (self->call_path, node)->label;
  Level *level = &self->levels[node->depth];
  MoraineCode code;

  *level = node->depth > 0 ? level[-1] : (Level){ .matches = self->matcher == NULL };
  if (node->depth == 0)
    return TRUE;
  code = moraine_sites_get_judged (sites, label, TRUE)->code;
  level->is_programs |= code != MORAINE_CODE_PLUMBING && code != MORAINE_CODE_RUNTIME;
  if (level->is_kept)
    {
      gboolean starts_thread =
          g_strstr_len (node->label, (gssize) node->length, "pthread_create") != NULL;

      self->of_threads += starts_thread ? node->bytes : 0;
      return !starts_thread && !level->is_programs;
    }
  if ((level->is_kept = !level->is_programs && moraine_sites_is_kept (sites, label)))
    {
      self->left.of_runtime += node->bytes;
      return TRUE;
    }
  level->matches = level->matches || moraine_frame_matcher_match (self->matcher, label);
  if (!level->is_programs || !level->matches)
    return TRUE;
  self->left.bytes += node->bytes;
  return FALSE;
}

static void
leave (MoraineVisitor *visitor, guint depth, guint64 rest)
{
  Counter *self = (Counter *) visitor;

  self->left.bytes += self->levels[depth].matches && !self->levels[depth].is_kept ? rest : 0;
}

MoraineLeft *
moraine_left_measure (MoraineProfile *profile, MoraineRules *rules, const char *pattern,
                      GCancellable *cancellable, GError **error)
{
  g_autoptr (MoraineProfile) in_use = moraine_profile_measure (profile, MORAINE_MEASURE_BYTES);
  g_autoptr (MoraineCallPath) call_path =
      moraine_call_path_new (&(MoraineSiteOptions){ rules, &profile->run }, NULL);
  g_autoptr (MoraineFrameMatcher) matcher =
      pattern != NULL ? moraine_frame_matcher_new (&(MoraineFrameFilter){ .pattern = pattern },
                                                   &call_path->sites)
                      : NULL;
  Counter counter = { { enter, leave }, call_path, matcher };

  if (!moraine_profile_walk (in_use, in_use->timeline->n_snapshots - 1, &counter.visitor,
                             cancellable, error))
    return NULL;
  if (counter.of_threads > MOST_OF_THREADS && pattern == NULL)
    counter.left = (MoraineLeft){ counter.left.bytes + counter.of_threads,
                                  counter.left.of_runtime - counter.of_threads };
  return g_memdup2 (&counter.left, sizeof counter.left);
}

char *
moraine_left_describe (const MoraineLeft *self, MoraineRunEnd end)
{
  g_autofree char *size = moraine_format_amount_exact (
      MORAINE_MEASURE_BYTES, self->bytes + (end != MORAINE_END_EXIT ? self->of_runtime : 0));
  g_autofree char *kept = moraine_format_size (self->of_runtime);

  if (end != MORAINE_END_EXIT)
    /* Translators: %s is a size */
    return g_strdup_printf (_ ("The exit was not recorded; %s was in use at the end"), size);
  if (self->of_runtime == 0)
    /* Translators: %s is a size */
    return g_strdup_printf (_ ("%s left at exit"), size);
  /* Translators: two sizes */
  return g_strdup_printf (_ ("%s left at exit, and %s that the runtime keeps"), size, kept);
}
