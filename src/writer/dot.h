/* A call graph for Graphviz. */
#pragma once

#include "analysis/trees/call-graph.h"
#include "writer/output-buffer.h"

/* Functions with under @threshold percent of the heap are left out. */
void moraine_write_dot (MoraineOutput *output, const MoraineCallGraph *graph, double threshold);
