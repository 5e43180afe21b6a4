#include "recorder/system-call.h"

#include <sys/syscall.h>

static const struct
{
  long number;
  long number_on_x86;
  MoraineSystemCall call;
} calls[] = {
  { SYS_prlimit64, 340, MORAINE_SYSTEM_CALL_LIMIT },
  { SYS_mount, 21, MORAINE_SYSTEM_CALL_MOUNT },
  { SYS_move_mount, 429, MORAINE_SYSTEM_CALL_MOUNT },
  { SYS_umount2, 52, MORAINE_SYSTEM_CALL_MOUNT },
  { SYS_setns, 346, MORAINE_SYSTEM_CALL_MOUNT },
  { SYS_unshare, 310, MORAINE_SYSTEM_CALL_MOUNT },
  { SYS_chroot, 61, MORAINE_SYSTEM_CALL_CHANGE_ROOT },
  { SYS_pivot_root, 217, MORAINE_SYSTEM_CALL_CHANGE_ROOT },
  { SYS_landlock_restrict_self, 446, MORAINE_SYSTEM_CALL_LANDLOCK },
  { SYS_exit_group, 252, MORAINE_SYSTEM_CALL_EXIT },
};

/* A 32-bit program on x86-64 has other numbers. */
static long
get_number (const MoraineConnection *connection, gsize i)
{
#ifdef __x86_64__
  if (connection->is_32_bit)
    return calls[i].number_on_x86;
#endif
  return calls[i].number;
}

void
moraine_system_call_catch (MoraineConnection *connection, const MoraineProcess *process,
                           MoraineSystemCall least)
{
  g_autoptr (GString) packet = g_string_new ("QCatchSyscalls:1");

  for (gsize i = 0; i < G_N_ELEMENTS (calls); i++)
    if (calls[i].call >= least)
      g_string_append_printf (packet, ";%lx", get_number (connection, i));
  g_free (moraine_connection_ask (connection, process, packet->str));
}

/* Such a stop has "syscall_entry:" or "syscall_return:", and the number. */
MoraineSystemCall
moraine_system_call_identify (const MoraineConnection *connection, const char *stop,
                              gboolean *has_returned)
{
  const char *field = strstr (stop, "syscall_");
  const char *colon = field != NULL ? strchr (field, ':') : NULL;

  *has_returned = strstr (stop, "syscall_return:") != NULL;
  for (gsize i = 0; colon != NULL && i < G_N_ELEMENTS (calls); i++)
    if (g_ascii_strtoll (colon + 1, NULL, 16) == get_number (connection, i))
      return calls[i].call;
  return MORAINE_SYSTEM_CALL_NONE;
}
