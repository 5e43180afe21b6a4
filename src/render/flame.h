/* A tree as a flame graph, hanging from its root: each node is a box as wide as its bytes. */
#pragma once

#include "model/fold.h"
#include "render/canvas.h"

/* What a flame graph shows. It owns none of it. */
typedef struct
{
  const MoraineTree *tree;
  const MoraineBands *bands; /* for the owners' colours */
  guint zoom;                /* the node that has the full width */
  guint selected;            /* or MORAINE_NONE */
  const char *search;        /* or NULL */
  gboolean is_split;         /* the tree has only the bytes of the owners that are split */
} MoraineFlame;

typedef struct
{
  guint node;
  MoraineBox box;
  MoraineFold fold; /* of the nodes from `node` on that it stands for */
} MoraineFlameBox;

/* The MoraineFlameBoxes that are wide enough to see, with the root's at the origin. The last row is
 * the first that reaches below @most_height. */
GArray *moraine_flame_lay_out (const MoraineFlame *flame, const MoraineTheme *theme, double width,
                               double most_height);

double moraine_flame_measure (const GArray *boxes);

/* The box at a point, or of a node; or NULL. */
const MoraineFlameBox *moraine_flame_find_point (const GArray *boxes, double x, double y);
const MoraineFlameBox *moraine_flame_find_node (const GArray *boxes, guint node);

/* Paints the boxes that lie in the clip. */
void moraine_flame_paint (const MoraineFlame *flame, const GArray *boxes, MoraineCanvas *canvas);

void moraine_flame_paint_outline (const MoraineFlameBox *box, MoraineCanvas *canvas, double width);
