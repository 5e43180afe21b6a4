#include "analysis/owners/judgements.h"

#include "model/strings.h"

/* A table starts afresh at this size, so that memory does not follow the size of a file. */
#define MAX_FOOTPRINT (32 << 20)

typedef struct
{
  MoraineLayout *layout;
  MoraineStrings *labels;
  GArray *judgements; /* by label */
} Table;

struct _MoraineJudgements
{
  GMutex lock;
  Table tables[2]; /* the one last used comes first */
};

MoraineJudgements *
moraine_judgements_new (void)
{
  MoraineJudgements *self = g_new0 (MoraineJudgements, 1);

  g_mutex_init (&self->lock);
  return self;
}

static void
clear_table (Table *table)
{
  g_clear_pointer (&table->layout, moraine_layout_unref);
  g_clear_pointer (&table->labels, moraine_strings_unref);
  g_clear_pointer (&table->judgements, g_array_unref);
}

void
moraine_judgements_free (MoraineJudgements *self)
{
  clear_table (&self->tables[0]);
  clear_table (&self->tables[1]);
  g_mutex_clear (&self->lock);
  g_free (self);
}

static Table *
use_table (MoraineJudgements *self, MoraineLayout *layout)
{
  Table *table = &self->tables[0];

  if (table->layout != layout)
    {
      Table other = self->tables[1];

      self->tables[1] = *table;
      *table = other;
    }
  if (table->labels == NULL || table->layout != layout ||
      moraine_strings_footprint (table->labels) > MAX_FOOTPRINT)
    {
      clear_table (table);
      *table = (Table){ moraine_layout_ref (layout), moraine_strings_new (),
                        g_array_new (FALSE, FALSE, sizeof (MoraineJudgement)) };
    }
  return table;
}

gboolean
moraine_judgements_find (MoraineJudgements *self, MoraineLayout *layout, const char *label,
                         MoraineJudgement *judgement)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  const Table *table = use_table (self, layout);
  guint32 id = moraine_strings_lookup (table->labels, label);

  if (id != MORAINE_NONE)
    *judgement = g_array_index (table->judgements, MoraineJudgement, id);
  return id != MORAINE_NONE;
}

void
moraine_judgements_add (MoraineJudgements *self, MoraineLayout *layout, const char *label,
                        MoraineJudgement judgement)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  Table *table = use_table (self, layout);
  guint32 id = moraine_strings_intern (table->labels, label);

  g_array_set_size (table->judgements, moraine_strings_count (table->labels));
  g_array_index (table->judgements, MoraineJudgement, id) = judgement;
}
