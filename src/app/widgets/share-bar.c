#include "app/widgets/share-bar.h"

struct _MoraineShareBar
{
  GtkWidget parent_instance;
  GdkRGBA colour;
  float share;
};

G_DEFINE_FINAL_TYPE (MoraineShareBar, moraine_share_bar, GTK_TYPE_WIDGET)

static void
snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  const GdkRGBA track = { 0.5F, 0.5F, 0.5F, 0.18F };
  MoraineShareBar *self = MORAINE_SHARE_BAR (widget);
  graphene_rect_t bounds = GRAPHENE_RECT_INIT (0, 0, (float) gtk_widget_get_width (widget),
                                               (float) gtk_widget_get_height (widget));
  GskRoundedRect outline;

  gtk_snapshot_push_rounded_clip (
      snapshot, gsk_rounded_rect_init_from_rect (&outline, &bounds, MORAINE_SWATCH_RADIUS));
  gtk_snapshot_append_color (snapshot, &track, &bounds);
  bounds.size.width *= self->share;
  gtk_snapshot_append_color (snapshot, &self->colour, &bounds);
  gtk_snapshot_pop (snapshot);
}

void
moraine_share_bar_set (MoraineShareBar *self, MoraineColour colour, double share)
{
  self->colour = (GdkRGBA){ (float) colour.red, (float) colour.green, (float) colour.blue, 1 };
  self->share = (float) CLAMP (share, 0, 1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
moraine_share_bar_class_init (MoraineShareBarClass *klass)
{
  GTK_WIDGET_CLASS (klass)->snapshot = snapshot;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void
moraine_share_bar_init (MoraineShareBar *self)
{
  gtk_widget_set_valign (GTK_WIDGET (self), GTK_ALIGN_CENTER);
}

GtkWidget *
moraine_share_bar_new (int width, int height)
{
  return g_object_new (moraine_share_bar_get_type (), "width-request", width, "height-request",
                       height, NULL);
}
