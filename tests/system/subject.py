"""A program for the tests of recording, which does what its arguments say."""
import functools
import subprocess
from pathlib import Path

from support import make_lasting_folder

SOURCE = r"""
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

void *leak(void *size) { return malloc((size_t) size); }
void *hold(size_t size) { return malloc(size); }
void churn(long n, int step) { for (long i = 0; i < n; i++) free(malloc(8 + i * step)); }

char *program;
int waiter;

void *obey(void *words) {
  struct epoll_event event;
  pthread_t thread;

  for (char **word = words; *word; word += 2) {
    long n = atol(word[1]);

    if (!strcmp(*word, "hold")) free(malloc(hold(n) != 0));
    if (!strcmp(*word, "keep")) hold(n);
    if (!strcmp(*word, "pvalloc") && !pvalloc(n)) exit(98);
    if (!strcmp(*word, "spike")) free(hold(n));
    if (!strcmp(*word, "churn")) churn(n, 0);
    if (!strcmp(*word, "sizes")) churn(n, 1);
    if (!strcmp(*word, "sleep")) sleep(n);
    if (!strcmp(*word, "read")) getchar();
    if (!strcmp(*word, "say")) dprintf(1, "%s\n", word[1]);
    if (!strcmp(*word, "ignore")) signal(n, SIG_IGN);
    if (!strcmp(*word, "exit")) exit(n);
    if (!strcmp(*word, "quit")) _exit(n);
    if (!strcmp(*word, "raise")) raise(n);
    if (!strcmp(*word, "fork") && fork()) exit(hold(n) == 0);
    if (!strcmp(*word, "become") && (setgid(n) || setuid(n))) exit(98);
    if (!strcmp(*word, "chdir") && chdir(word[1])) exit(98);
    if (!strcmp(*word, "chroot") && chroot(word[1])) exit(98);
    if (!strcmp(*word, "umask")) umask(n);
    if (!strcmp(*word, "limit")) setrlimit(RLIMIT_NOFILE, &(struct rlimit){n, n});
    if (!strcmp(*word, "exec")) execv(program, word + 1);
    if (!strcmp(*word, "daemon") && (fork() || setsid() < 0 || fork())) _exit(0);
    if (!strcmp(*word, "close"))
      for (long fd = MIN(sysconf(_SC_OPEN_MAX), 30000) + 9; fd >= n; fd--)
        if (fd != waiter) close(fd);
    if (!strcmp(*word, "worker") && fork()) {
      int status;

      wait(&status);
      dprintf(1, "worker ended with %d\n", status);
    }
    if (!strcmp(*word, "thread")) {
      pthread_create(&thread, 0, leak, (void *) n);
      pthread_join(thread, 0);
    }
    if (!strcmp(*word, "hand-over") && !pthread_create(&thread, 0, obey, word + 2)) pthread_exit(0);
    while (!strcmp(*word, "await") && access(word[1], F_OK)) usleep(leak((void *) 1000) ? 5000 : 0);
    for (; !strcmp(*word, "serve") && n != 0; n--) {
      if (getenv("FIXED")) free(leak((void *) 1000));
      else leak((void *) 1000);
      if (epoll_wait(waiter, &event, 1, 5) < 0) exit(99);
    }
  }
  exit(0);
}

int main(int argc, char **argv) {
  program = *argv;
  waiter = epoll_create1(0);
  obey(argv + 1);
}
"""


@functools.cache
def build_subject():
    folder = make_lasting_folder()
    folder.chmod(0o755)
    source, program = folder / "subject.c", folder / "subject"
    source.write_text(SOURCE)
    # With a libc whose debug information cannot be found, Valgrind starts in a third of the time.
    libc = subprocess.check_output(["gcc", "-print-file-name=libc.so.6"], text=True).strip()
    subprocess.run(["objcopy", "-R", ".gnu_debuglink", "-R", ".note.gnu.build-id", libc,
                    folder / "libc.so.6"], check=True)
    subprocess.run(["gcc", "-g", "-fno-builtin", "-pthread", f"-Wl,-rpath,{folder}", source, "-o",
                    program], check=True)
    return program


def list_processes(text):
    """The processes that have this text on their command line or in their environment."""
    def has_text(path):
        try:
            return text.encode() in path.read_bytes() + path.with_name("environ").read_bytes()
        except OSError:
            return False  # It has just ended.

    return [int(path.parent.name) for path in Path("/proc").glob("[0-9]*/cmdline")
            if has_text(path)]
