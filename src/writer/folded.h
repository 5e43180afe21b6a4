/* Folded stacks, as flame graph tools read them: "main;load;parse 4096". */
#pragma once

#include "model/tree.h"
#include "writer/output.h"

/* @tree is top-down. */
void moraine_folded_write (MoraineOutput *output, const MoraineTree *tree);
