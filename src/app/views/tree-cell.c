#include "app/views/tree-cell.h"

#include <glib/gi18n.h>

#include "analysis/owners/name.h"
#include "app/state/display.h"
#include "app/views/name-cell.h"
#include "app/widgets/cell.h"
#include "app/widgets/share-bar.h"
#include "app/widgets/table.h"

#define INDENT 16
#define SPACING 6
#define MAX_INDENT 10 /* steps; beyond them a row tells its level by number */

#define SHARE_BAR_WIDTH 24
#define SHARE_BAR_HEIGHT 7

GtkWidget *
moraine_tree_cell_new_function (void)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, SPACING));
  GtkWidget *expander =
      g_object_new (GTK_TYPE_IMAGE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION,
                    "width-request", INDENT, NULL);

  gtk_box_append (box, expander);
  gtk_box_append (box, moraine_share_bar_new (MORAINE_SWATCH, MORAINE_SWATCH));
  gtk_box_append (box, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                     PANGO_ELLIPSIZE_MIDDLE, "single-line-mode", TRUE, NULL));
  return GTK_WIDGET (box);
}

GtkWidget *
moraine_tree_cell_new_share (void)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4));
  GtkWidget *bar = moraine_share_bar_new (SHARE_BAR_WIDTH, SHARE_BAR_HEIGHT);

  gtk_widget_set_hexpand (bar, TRUE);
  gtk_box_append (box, bar);
  gtk_box_append (box, g_object_new (GTK_TYPE_LABEL, "xalign", 1.0, "width-chars", 5, NULL));
  return GTK_WIDGET (box);
}

static void
describe_row_to_readers (GtkWidget *cell, const MoraineTree *tree, const MoraineTreeRow *row,
                         const MoraineCaption *caption)
{
  GtkAccessible *widget = GTK_ACCESSIBLE (moraine_table_get_row (cell));
  const MoraineNode *node = &tree->nodes[row->node];
  g_autofree char *size = tree->is_comparison
                              ? moraine_format_change (tree->measure, moraine_node_change (node))
                              : moraine_format_amount (tree->measure, node->bytes);
  g_autofree char *label =
      /* Translators: for screen readers; a function, its size or change, and its depth */
      g_strdup_printf (_ ("%s, %s, level %u"), caption->function, size, node->depth);
  g_autofree char *located =
      g_strjoin (", ", label, *caption->location != '\0' ? caption->location : NULL, NULL);

  if (widget == NULL)
    return;
  gtk_accessible_update_property (widget, GTK_ACCESSIBLE_PROPERTY_LABEL, located,
                                  GTK_ACCESSIBLE_PROPERTY_LEVEL, node->depth, -1);
  gtk_accessible_update_state (widget, GTK_ACCESSIBLE_STATE_EXPANDED,
                               row->has_expander      ? row->expanded
                               : row->fold.length > 1 ? FALSE
                                                      : GTK_ACCESSIBLE_VALUE_UNDEFINED,
                               -1);
}

static const char *
choose_icon (const MoraineTreeRow *row)
{
  if (row->has_expander && row->expanded)
    return "pan-down-symbolic";
  return row->has_expander || row->fold.length > 1 ? "pan-end-symbolic" : NULL;
}

static void
make_caption (const MoraineTreeCell *self, MoraineCaption *caption)
{
  const MoraineTree *tree = self->tree;
  const MoraineTreeRow *row = self->row;

  if (row->fold.length > 1)
    *caption = (MoraineCaption){ moraine_fold_describe (row->fold), g_strdup ("") };
  else
    moraine_caption_init (caption, tree, row->node, self->name_room);

  /* A name tells a row from its siblings, as it does a band, and the Location column may be hidden.
   */
  if (row->fold.length == 1 && tree->folds)
    {
      g_free (caption->function);
      caption->function =
          moraine_name_display (moraine_tree_get_name (tree, row->node), self->name_room);
    }
}

static void
fill_function (const MoraineTreeCell *self, GtkWidget *cell)
{
  const MoraineTree *tree = self->tree;
  const MoraineTreeRow *row = self->row;
  const MoraineNode *node = &tree->nodes[row->node];
  GtkWidget *expander = gtk_widget_get_first_child (cell);
  GtkWidget *swatch = gtk_widget_get_next_sibling (expander);
  GtkWidget *label = gtk_widget_get_last_child (cell);
  g_auto (MoraineCaption) caption = { 0 };

  make_caption (self, &caption);
  gtk_widget_set_margin_start (cell, MIN (row->indent, MAX_INDENT) * INDENT);
  gtk_image_set_from_icon_name (GTK_IMAGE (expander), choose_icon (row));
  gtk_widget_set_opacity (swatch,
                          (node->flags & MORAINE_NODE_OWNER) && node->owner != MORAINE_NONE);
  moraine_share_bar_set (
      MORAINE_SHARE_BAR (swatch),
      moraine_display_get_colour (self->state, moraine_tree_get_owner (tree, row->node)), 1);
  if (row->indent > MAX_INDENT)
    moraine_cell_take_text (label, g_strdup_printf ("[%u] %s", node->depth, caption.function));
  else if (row->fold.length > 1)
    moraine_cell_take_text (label, g_strdup (caption.function));
  else
    moraine_name_cell_set (label, caption.function, self->name_room,
                           (int) (row->indent + 1) * INDENT + (int) MORAINE_SWATCH + 2 * SPACING);
  /* An owner is what the user has come for, whose code it may be. */
  moraine_cell_set_foreign (
      label, row->fold.length > 1 ||
                 ((node->flags & (MORAINE_NODE_BELOW_THRESHOLD | MORAINE_NODE_FOREIGN)) &&
                  !(node->flags & MORAINE_NODE_OWNER)));
  describe_row_to_readers (cell, tree, row, &caption);
}

static char *
format_side (const MoraineTree *tree, const MoraineNode *node, guint64 bytes)
{
  return bytes == 0 && (node->flags & MORAINE_NODE_UNCERTAIN)
             ? g_strdup (_ ("below threshold"))
             : moraine_format_amount (tree->measure, bytes);
}

void
moraine_tree_cell_fill (GtkWidget *cell, MoraineTreeColumn column, const MoraineTreeCell *self)
{
  const MoraineTreeRow *row = self->row;
  const MoraineNode *node = &self->tree->nodes[row->node];
  g_auto (MoraineCaption) caption = { 0 };

  if (column == MORAINE_TREE_COLUMN_FUNCTION)
    {
      fill_function (self, cell);
    }
  else if (column == MORAINE_TREE_COLUMN_SHARE)
    {
      moraine_share_bar_set (
          MORAINE_SHARE_BAR (gtk_widget_get_first_child (cell)),
          moraine_display_get_colour (self->state, moraine_tree_get_owner (self->tree, row->node)),
          (double) node->bytes / (double) MAX (self->tree->total, 1));
      moraine_cell_take_text (gtk_widget_get_last_child (cell),
                              moraine_format_share (node->bytes, self->tree->total));
    }
  else if (column == MORAINE_TREE_COLUMN_CHANGE)
    {
      moraine_cell_set_change (cell, self->tree->measure, moraine_node_change (node),
                               (node->flags & MORAINE_NODE_UNCERTAIN) != 0);
    }
  else if (column == MORAINE_TREE_COLUMN_LOCATION)
    {
      make_caption (self, &caption);
      moraine_cell_take_text (cell, g_steal_pointer (&caption.location));
      gtk_widget_add_css_class (cell, "secondary");
    }
  else
    {
      moraine_cell_take_text (
          cell, format_side (self->tree, node,
                             column == MORAINE_TREE_COLUMN_BEFORE ? node->before : node->bytes));
    }
}
