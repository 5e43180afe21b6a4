/* A call graph for Graphviz. */
#pragma once

#include "analysis/trees/call-graph.h"
#include "writer/output.h"

/* Functions with under @threshold percent of the heap are left out. */
void moraine_dot_write (MoraineOutput *output, const MoraineCallGraph *graph, double threshold);
