/* Folded stacks, as flame graph tools read them: "main;load;parse 4096". */
#pragma once

#include "model/tree.h"
#include "writer/output-buffer.h"

/* @tree is top-down. */
void moraine_write_folded (MoraineOutput *output, const MoraineTree *tree);
