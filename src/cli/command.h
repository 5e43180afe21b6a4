/* The commands of moraine-cli, each in the file of its name. */
#pragma once

#include "cli/invocation.h"

extern const MoraineCommand moraine_summary_command;
extern const MoraineCommand moraine_snapshots_command;
extern const MoraineCommand moraine_bands_command;
extern const MoraineCommand moraine_tree_command;
extern const MoraineCommand moraine_lines_command;
extern const MoraineCommand moraine_history_command;
extern const MoraineCommand moraine_growth_command;
extern const MoraineCommand moraine_export_command;
extern const MoraineCommand moraine_print_command;
extern const MoraineCommand moraine_convert_command;
extern const MoraineCommand moraine_diff_command;
extern const MoraineCommand moraine_check_command;
extern const MoraineCommand moraine_record_command;
extern const MoraineCommand moraine_list_command;
extern const MoraineCommand moraine_trend_command;
extern const MoraineCommand moraine_sizes_command;
