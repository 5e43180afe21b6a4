/* Shows how far reading has come, if standard error is a terminal and the work takes a while. */
#pragma once

#include "reader/profile.h"

typedef struct _MoraineTicker MoraineTicker;

/* Sets the progress of @options until the ticker is stopped. */
MoraineTicker *moraine_ticker_start (MoraineReadOptions *options);

/* Clears the line, and frees the ticker. */
void moraine_ticker_stop (MoraineTicker *self);
