#include "app/widgets/positions.h"

struct _MorainePositions
{
  GObject parent_instance;
  guint count;
};

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return MORAINE_POSITIONS (model)->count;
}

static gpointer
get_item (GListModel *model, guint position)
{
  return position < get_n_items (model) ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (MorainePositions, moraine_positions, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
moraine_positions_class_init (MorainePositionsClass *klass)
{
}

static void
moraine_positions_init (MorainePositions *self)
{
}

MorainePositions *
moraine_positions_new (void)
{
  return g_object_new (moraine_positions_get_type (), NULL);
}

void
moraine_positions_set_count (MorainePositions *self, guint count)
{
  guint before = self->count;
  guint kept = MIN (before, count);

  self->count = count;
  if (count != before)
    g_list_model_items_changed (G_LIST_MODEL (self), kept, before - kept, count - kept);
}
