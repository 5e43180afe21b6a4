#include "analysis/trees/name-weights.h"

#include <string.h>

/* Names share these by their hashes, which can only make a weight too high. */
#define N_BUCKETS (1 << 14)

struct _MoraineNameWeights
{
  MoraineVisitor visitor;
  gboolean has_bare_labels; /* without an address, so that one name may be in two buckets */
  double total;
  double buckets[N_BUCKETS];
};

/* By the label from its address to its first bracket after a space. */
static guint
find_bucket (const MoraineNodeInfo *node)
{
  const char *end = node->label + node->length;
  const char *p = memchr (node->label, ' ', node->length);
  guint hash = 0;

  for (; p != NULL && p < end && !(p[0] == '(' && p[-1] == ' '); p++)
    if (*p != ' ')
      hash = hash * 33 + (guchar) *p;
  return hash % N_BUCKETS;
}

static gboolean
enter (MoraineVisitor *visitor, const MoraineNodeInfo *node)
{
  MoraineNameWeights *self = (MoraineNameWeights *) visitor;

  *(node->depth == 0 ? &self->total : &self->buckets[find_bucket (node)]) += (double) node->bytes;
  self->has_bare_labels |= node->depth > 0 && *node->label != '0' && *node->label != 'i';
  return node->bytes > 0;
}

MoraineNameWeights *
moraine_name_weights_new (const MoraineProfile *profile, guint index, GCancellable *cancellable,
                          GError **error)
{
  g_autofree MoraineNameWeights *self = g_new0 (MoraineNameWeights, 1);

  self->visitor.enter = enter;
  return moraine_profile_walk (profile, index, &self->visitor, cancellable, error)
             ? g_steal_pointer (&self)
             : NULL;
}

gboolean
moraine_name_weights_is_small (const MoraineNameWeights *self, const MoraineNodeInfo *node,
                               double share)
{
  return !self->has_bare_labels && *node->label == '0' &&
         self->buckets[find_bucket (node)] < share * self->total;
}
