#include "analysis/owners/frame-matcher.h"

#include "analysis/owners/patterns.h"

enum
{
  NOT_ASKED,
  NO,
  YES
};

struct _MoraineFrameMatcher
{
  MoraineFrameFilter filter;
  MoraineSites *sites;
  MorainePatterns *patterns;
  GArray *answers; /* by label */
};

MoraineFrameMatcher *
moraine_frame_matcher_new (const MoraineFrameFilter *filter, MoraineSites *sites)
{
  MoraineFrameMatcher *self = g_new (MoraineFrameMatcher, 1);

  *self = (MoraineFrameMatcher){ *filter, sites, moraine_patterns_new (),
                                 g_array_new (FALSE, TRUE, sizeof (guint8)) };
  if (filter->pattern != NULL)
    moraine_patterns_add (self->patterns, filter->pattern);
  return self;
}

void
moraine_frame_matcher_free (MoraineFrameMatcher *self)
{
  moraine_patterns_free (self->patterns);
  g_array_unref (self->answers);
  g_free (self);
}

static gboolean
matches (MoraineFrameMatcher *self, guint32 label)
{
  const char *text = moraine_strings_get (self->sites->strings, label);
  g_auto (MoraineFrame) frame = { 0 };

  if (self->filter.pattern != NULL)
    return moraine_patterns_match_name (self->patterns, text);
  if (self->filter.function != NULL)
    return g_str_equal (
        moraine_strings_get (self->sites->strings,
                             moraine_sites_name (self->sites, label, MORAINE_GROUP_BY_FUNCTION)),
        self->filter.function);
  moraine_frame_parse (&frame, text);
  return g_str_equal (frame.location, self->filter.location);
}

gboolean
moraine_frame_matcher_match (MoraineFrameMatcher *self, guint32 label)
{
  guint8 *answer;

  if (G_UNLIKELY (label >= self->answers->len))
    g_array_set_size (self->answers, label + 1);
  answer = &g_array_index (self->answers, guint8, label);
  if (G_UNLIKELY (*answer == NOT_ASKED))
    *answer = matches (self, label) ? YES : NO;
  return *answer == YES;
}
