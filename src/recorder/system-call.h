/* The system calls by which a process under Valgrind may lose its way to the work folder, or ends.
 * It waits for the recorder before and after each. A fork or an exec cannot be among them, as
 * Valgrind has done those by the time that it stops. */
#pragma once

#include "recorder/connection.h"

typedef enum
{
  MORAINE_SYSTEM_CALL_NONE,
  MORAINE_SYSTEM_CALL_LIMIT, /* sets a limit, or only reads one */
  MORAINE_SYSTEM_CALL_MOUNT, /* or changes a namespace */
  MORAINE_SYSTEM_CALL_CHANGE_ROOT,
  MORAINE_SYSTEM_CALL_LANDLOCK,
  MORAINE_SYSTEM_CALL_EXIT,
} MoraineSystemCall;

/* The process must have stopped. From now on it does so at the calls from @least on. */
void moraine_system_call_catch (MoraineConnection *connection, const MoraineProcess *process,
                                MoraineSystemCall least);

/* The call at which a process has made its @stop, and whether that is after it. */
MoraineSystemCall moraine_system_call_identify (const MoraineConnection *connection,
                                                const char *stop, gboolean *has_returned);
