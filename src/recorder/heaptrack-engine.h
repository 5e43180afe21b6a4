/* Records with the installed heaptrack's preload library and interpreter. Its own script would hang
 * on a static program, and open its viewer. */
#pragma once

#include "recorder/engine.h"

extern const MoraineEngine moraine_heaptrack_engine;
