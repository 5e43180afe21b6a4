#include "app/views/flame-view.h"

#include <glib/gi18n.h>

#include "app/state/display.h"
#include "app/widgets/accessible.h"
#include "app/widgets/menu.h"
#include "app/widgets/tooltip.h"
#include "render/node-tooltip.h"
#include "writer/outline.h"

#define MARGIN 6
#define SCROLL_STEP 44

/* It scrolls by itself: an area as tall as a deep tree would be too large a texture. */
struct _MoraineFlameView
{
  AdwBin parent_instance;
  MoraineState *state;
  const MoraineQuery *query;
  GtkWidget *area;
  GtkAdjustment *scroll;
  GArray *boxes; /* NULL without a tree, or while hidden */
  guint hovered;
};

G_DEFINE_FINAL_TYPE (MoraineFlameView, moraine_flame_view, ADW_TYPE_BIN)

static void
announce (MoraineFlameView *self)
{
  const MoraineQuery *query = self->query;
  g_autofree char *text =
      query->selection.node != MORAINE_NONE
          ? moraine_outline_describe (moraine_state_get_tree (self->state), query->selection.node)
          : NULL;

  moraine_accessible_announce (GTK_WIDGET (self), _ ("Flame graph"), text);
}

static void
lay_out (MoraineFlameView *self)
{
  const MoraineQuery *query = self->query;
  double page = gtk_widget_get_height (self->area);
  const MoraineFlameBox *selected;
  MoraineFlame flame;

  g_clear_pointer (&self->boxes, g_array_unref);
  self->hovered = MORAINE_NONE;
  gtk_widget_queue_draw (self->area);
  if (moraine_state_get_tree (self->state) == NULL || !gtk_widget_get_visible (GTK_WIDGET (self)) ||
      page == 0)
    return;

  flame = moraine_display_get_flame (self->state);
  self->boxes = moraine_flame_lay_out (&flame, &self->state->theme,
                                       gtk_widget_get_width (self->area) - MARGIN, G_MAXDOUBLE);
  gtk_adjustment_configure (self->scroll, gtk_adjustment_get_value (self->scroll), 0,
                            MAX (moraine_flame_measure (self->boxes) + 2 * MARGIN, page),
                            SCROLL_STEP, page, page);
  selected = moraine_flame_find_node (self->boxes, query->selection.node);
  if (selected != NULL)
    gtk_adjustment_clamp_page (self->scroll, selected->box.y,
                               selected->box.y + selected->box.height + 2 * MARGIN);
  announce (self);
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  MoraineFlameView *self = data;
  g_auto (MoraineCanvas) canvas = { 0 };
  const MoraineFlameBox *hovered;
  MoraineFlame flame;

  if (self->boxes == NULL)
    return;
  flame = moraine_display_get_flame (self->state);
  cairo_translate (cr, MARGIN, MARGIN - (int) gtk_adjustment_get_value (self->scroll));
  moraine_canvas_init (&canvas, cr, &self->state->theme);
  moraine_flame_paint (&flame, self->boxes, &canvas);
  if ((hovered = moraine_flame_find_node (self->boxes, self->hovered)) != NULL)
    moraine_flame_paint_outline (hovered, &canvas, 1);
}

static guint
find_node (MoraineFlameView *self, double x, double y)
{
  const MoraineFlameBox *box =
      self->boxes != NULL
          ? moraine_flame_find_point (self->boxes, x - MARGIN,
                                      y - MARGIN + gtk_adjustment_get_value (self->scroll))
          : NULL;

  return box != NULL ? box->node : MORAINE_NONE;
}

static void
select_node (MoraineFlameView *self, guint node)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (node != MORAINE_NONE)
    moraine_choices_select_node (self->state->choices, node);
  moraine_state_commit (self->state);
}

static void
select_at (GtkWidget *widget, double x, double y)
{
  select_node (MORAINE_FLAME_VIEW (widget), find_node (MORAINE_FLAME_VIEW (widget), x, y));
}

static void
on_pressed (MoraineFlameView *self, int n_presses, double x, double y)
{
  guint node = find_node (self, x, y);

  if (node != MORAINE_NONE)
    moraine_choices_set_flame_zoom (self->state->choices, node);
  select_node (self, node);
}

static void
on_motion (MoraineFlameView *self, double x, double y)
{
  guint node = find_node (self, x, y);

  if (node != self->hovered)
    gtk_widget_queue_draw (self->area);
  self->hovered = node;
}

static void
on_leave (MoraineFlameView *self)
{
  on_motion (self, -1, -1);
}

static gboolean
on_scroll (MoraineFlameView *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  double step =
      gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL ? SCROLL_STEP : 1;

  gtk_adjustment_set_value (self->scroll, gtk_adjustment_get_value (self->scroll) + dy * step);
  return GDK_EVENT_STOP;
}

/* Boxes are in breadth-first order, so those of one row are neighbours. */
static guint
find_neighbour (MoraineFlameView *self, const MoraineFlameBox *box, guint key)
{
  const MoraineFlameBox *first = (const MoraineFlameBox *) self->boxes->data;
  guint node = box->node;
  const MoraineFlameBox *end = first + self->boxes->len;
  const MoraineNode *nodes = moraine_state_get_tree (self->state)->nodes;

  if (key == GDK_KEY_Up)
    {
      while (box > first && !(box->node < node && node < nodes[box->node].end))
        box--;
      return box->node;
    }
  if (key == GDK_KEY_Left)
    return box > first && box[-1].box.y == box->box.y ? box[-1].node : box->node;
  if (key == GDK_KEY_Right)
    return box + 1 < end && box[1].box.y == box->box.y ? box[1].node : box->node;
  for (const MoraineFlameBox *child = box; child < end; child++)
    if (nodes[child->node].parent == node + box->fold.length - 1)
      return child->node;
  return box->node;
}

static gboolean
on_key (MoraineFlameView *self, guint key, guint code, GdkModifierType modifiers)
{
  const MoraineQuery *query = self->query;
  const MoraineFlameBox *box;

  if (self->boxes == NULL || (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)))
    return GDK_EVENT_PROPAGATE;
  box = moraine_flame_find_node (self->boxes, query->selection.node);
  if (box == NULL)
    box = moraine_flame_find_node (self->boxes, query->flame_zoom);

  if (key >= GDK_KEY_Left && key <= GDK_KEY_Down)
    moraine_choices_select_node (self->state->choices, find_neighbour (self, box, key));
  else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_space)
    moraine_choices_set_flame_zoom (self->state->choices, box->node);
  else if ((key == GDK_KEY_BackSpace || key == GDK_KEY_Home || key == GDK_KEY_Escape) &&
           query->flame_zoom != 0)
    moraine_choices_set_flame_zoom (
        self->state->choices,
        key == GDK_KEY_BackSpace
            ? moraine_state_get_tree (self->state)->nodes[query->flame_zoom].parent
            : 0);
  else
    return GDK_EVENT_PROPAGATE;
  moraine_state_commit (self->state);
  return GDK_EVENT_STOP;
}

static gboolean
query_tooltip (GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  MoraineFlameView *self = MORAINE_FLAME_VIEW (widget);
  guint node = find_node (self, x, y);
  g_autofree char *detail = NULL;
  g_autofree char *text = node != MORAINE_NONE
                              ? moraine_node_tooltip_describe (
                                    moraine_state_get_tree (self->state), node,
                                    moraine_flame_find_node (self->boxes, node)->fold, &detail)
                              : NULL;

  if (text != NULL)
    moraine_tooltip_set (tooltip, text, detail);
  return text != NULL;
}

static void
finalize (GObject *object)
{
  g_clear_pointer (&MORAINE_FLAME_VIEW (object)->boxes, g_array_unref);
  G_OBJECT_CLASS (moraine_flame_view_parent_class)->finalize (object);
}

static void
moraine_flame_view_class_init (MoraineFlameViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = finalize;
  GTK_WIDGET_CLASS (klass)->query_tooltip = query_tooltip;
  moraine_accessible_set_up_picture (GTK_WIDGET_CLASS (klass));
}

static void
moraine_flame_view_init (MoraineFlameView *self)
{
  GtkEventController *controllers[] = {
    g_object_connect (gtk_event_controller_motion_new (), "swapped-signal::motion", on_motion, self,
                      "swapped-signal::leave", on_leave, self, NULL),
    g_object_connect (gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL),
                      "swapped-signal::scroll", on_scroll, self, NULL),
    g_object_connect (gtk_gesture_click_new (), "swapped-signal::pressed", on_pressed, self, NULL),
  };
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0));

  self->area = g_object_new (GTK_TYPE_DRAWING_AREA, "hexpand", TRUE, "vexpand", TRUE, NULL);
  self->scroll = gtk_adjustment_new (0, 0, 0, 0, 0, 0);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->area), draw, self, NULL);
  g_signal_connect_swapped (self->area, "resize", G_CALLBACK (lay_out), self);
  g_signal_connect_object (self->scroll, "value-changed", G_CALLBACK (gtk_widget_queue_draw),
                           self->area, G_CONNECT_SWAPPED);
  gtk_box_append (box, self->area);
  gtk_box_append (box, gtk_scrollbar_new (GTK_ORIENTATION_VERTICAL, self->scroll));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (box));
  g_object_set (self, "focusable", TRUE, "has-tooltip", TRUE, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (controllers); i++)
    gtk_widget_add_controller (self->area, controllers[i]);
  gtk_widget_add_controller (GTK_WIDGET (self),
                             g_object_connect (gtk_event_controller_key_new (),
                                               "swapped-signal::key-pressed", on_key, self, NULL));
  moraine_menu_attach (GTK_WIDGET (self), (MoraineMenu){ "row-menu", select_at });
}

GtkWidget *
moraine_flame_view_new (MoraineState *state, GSettings *settings)
{
  MoraineFlameView *self = g_object_new (moraine_flame_view_get_type (), NULL);

  self->state = state;
  self->query = moraine_state_get_query (state);
  moraine_state_watch (state,
                       MORAINE_CHANGED_TREE | MORAINE_CHANGED_BANDS | MORAINE_CHANGED_SELECTION |
                           MORAINE_CHANGED_THEME,
                       G_CALLBACK (lay_out), self);
  g_signal_connect (self, "notify::visible", G_CALLBACK (lay_out), NULL);
  announce (self);
  return GTK_WIDGET (self);
}
