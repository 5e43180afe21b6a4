/* The command line on which Valgrind records a request. */
#pragma once

#include "recorder/record-request.h"
#include "recorder/work-folder.h"

GStrv moraine_valgrind_options_make (const MoraineRecordRequest *request, GStrv environment,
                                     const MoraineWorkFolder *folder);

/* The one among them by which the processes of the run are known. */
char *moraine_valgrind_options_get_mark (const MoraineWorkFolder *folder);

/* The options that Valgrind finds in the two files .valgrindrc and in VALGRIND_OPTS. */
GStrv moraine_valgrind_options_list_defaults (GStrv environment, const char *folder);
