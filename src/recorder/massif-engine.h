/* Records with the installed Valgrind, whose Massif writes out.PID in the inner folder for each
 * process. */
#pragma once

#include "recorder/engine.h"

extern const MoraineEngine moraine_massif_engine;
