#include "reader/recording-lock.h"

#include <fcntl.h>
#include <unistd.h>

void
moraine_recording_lock_take (int fd)
{
  fcntl (fd, F_OFD_SETLK, &(struct flock){ .l_type = F_WRLCK });
}

gboolean
moraine_recording_lock_is_held (const char *path)
{
  struct flock lock = { .l_type = F_RDLCK };
  int fd = g_file_test (path, G_FILE_TEST_IS_REGULAR) ? open (path, O_RDONLY | O_CLOEXEC) : -1;
  gboolean is_held = fd >= 0 && fcntl (fd, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;

  if (fd >= 0)
    close (fd);
  return is_held;
}
