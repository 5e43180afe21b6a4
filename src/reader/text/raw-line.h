/* What a line of a raw profile holds, whatever a paste or a log has put before it. */
#pragma once

#include "reader/massif/syntax.h"
#include "reader/text/line.h"

/* Returns where the node starts, or NULL. */
const char *moraine_raw_line_find_node (const MoraineLine *line, MoraineNodeInfo *node);

/* Whether a line that is no node has a child count or an address, and so once was one. */
gboolean moraine_raw_line_resembles_node (const MoraineLine *line);

/* Returns where the field's value starts, or NULL. */
const char *moraine_raw_line_find_field (const MoraineLine *line, MoraineField *field);

gboolean moraine_raw_line_find_unit (const MoraineLine *line, MoraineTimeUnit *unit);
gboolean moraine_raw_line_is_comment (const MoraineLine *line);

/* Whether a comment is the rule above a snapshot, or what a cut has left of one. */
gboolean moraine_raw_line_is_rule (const MoraineLine *line);
