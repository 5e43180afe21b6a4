/* A profile's snapshots and bands as tables, and the fields that several results share. */
#pragma once

#include "analysis/bands/bands.h"
#include "analysis/bands/series.h"
#include "writer/document.h"

/* The width of a column of exact sizes: room for 99 GB. */
#define MORAINE_BYTES_WIDTH 17

void moraine_tables_write_snapshots (MoraineDocument *document, const MoraineTimeline *timeline);
void moraine_tables_write_bands (MoraineDocument *document, const MoraineBands *bands);
void moraine_tables_write_history (MoraineDocument *document, const MoraineTimeline *timeline,
                                   const MoraineSeries *series);

/* An owner's or a band's name for a cell: shortened for people, and whole for programs. */
char *moraine_tables_format_name (const MoraineDocument *document, const char *name);

char *moraine_tables_format_snapshot (const MoraineSnapshot *snapshot, MoraineTimeUnit unit);

/* A snapshot's number, or null for MORAINE_NONE. */
char *moraine_tables_format_number (const MoraineTimeline *timeline, guint index);

/* Says which snapshot a document is about. */
void moraine_tables_name_moment (MoraineDocument *document, const MoraineMoment *moment);
