/* The picture at the top of ms_print's report. */
#pragma once

#include "model/timeline.h"
#include "writer/output.h"

void moraine_ms_graph_write (MoraineOutput *output, const MoraineTimeline *timeline, guint width,
                             guint height);

/* Where ms_print puts the peak: it takes the marked snapshot's number for its place in the file. */
guint moraine_ms_graph_get_peak (const MoraineTimeline *timeline);
