"""Programs that a recorder could easily harm. The first argument names one, and each prints what it
has seen of the world."""
import functools
import subprocess

from subject import build_subject

SOURCE = r"""
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <setjmp.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#define SAY(...) dprintf(1, __VA_ARGS__)

char *program;
volatile int n_signals;
sigjmp_buf rescue;

void churn(int n) { for (int i = 0; i < n; i++) free(malloc(100)); }
void work(void) { for (int i = 0; i < 60; i++) usleep(malloc(1000) ? 5000 : 0), churn(50); }
void count(int number) { n_signals++; }
void jump(int number) { siglongjmp(rescue, 1); }
void reap(void) { for (int status; wait(&status) > 0;) SAY("a child ended with %d\n", status); }
void fork_child(void) { if (!fork()) churn(9), _exit(7); reap(); }
void exec_child(void) { if (!vfork()) execl(program, program, "seven", NULL), _exit(1); reap(); }
void enter_jail(void) { mkdir("jail", 0777); SAY("jail %d\n", chroot("jail") | chdir("/")); }

/* Writes nine bytes to each, allocates, and prints their sizes. */
void use_files(int n, int *fds) {
  struct stat status;

  for (int i = 0; i < n; i++) write(fds[i], "precious\n", 9);
  churn(9000);
  for (int i = 0; i < n; i++) if (fstat(fds[i], &status) || status.st_size != 9) SAY("harmed\n");
}

void open_files(void) {
  int fds[8];

  for (int i = 0; i < 8; i++) SAY("%d ", fds[i] = memfd_create("data", 0));
  use_files(8, fds);
}

int list_descriptors(int *fds) {
  DIR *folder = opendir("/proc/self/fd");
  int n = 0;

  for (struct dirent *entry; (entry = readdir(folder));)
    if (atoi(entry->d_name) > 2 && atoi(entry->d_name) != dirfd(folder))
      fds[n++] = atoi(entry->d_name);
  closedir(folder);
  return n;
}

void *load_often(void *unused) {
  void *block = 0;

  for (int i = 0; i < 300; i++) {
    block = realloc(block, 1 + i * 37 % 5000);
    if (i % 20 == 0) dlclose(dlopen("libplugin.so", RTLD_NOW));
  }
  return realloc(block, 0);
}

void *fork_often(void *unused) {
  for (int i = 0, status, pid; i < 3; i++) {
    churn(300);
    if (!(pid = fork())) churn(9), _exit(7);
    if (waitpid(pid, &status, 0) != pid || status != 7 << 8) SAY("harmed\n");
  }
  return 0;
}

void *finish(void *first) { pthread_join((pthread_t) first, 0); work(); SAY("done\n"); return 0; }

void in_threads(int n, void *(*job)(void *)) {
  pthread_t threads[n];

  for (int i = 0; i < n; i++) pthread_create(threads + i, 0, job, 0);
  for (int i = 0; i < n; i++) pthread_join(threads[i], 0);
}

int main(int argc, char **argv) {
  int fds[99], n;
  struct rlimit limit;
  pthread_t thread;

#define PROGRAM(name) if (!strcmp(argv[1], name))
  program = *argv;
  PROGRAM("starts-without-errors") n = errno, SAY("%d %d\n", n, dlerror() != 0);
  PROGRAM("seven") return 7;
  free(malloc(2 << 20));

  PROGRAM("sleeps-then-jail") sleep(1), enter_jail();
  PROGRAM("forks-in-jail") work(), enter_jail(), fork_child();
  PROGRAM("landlock") {
    int rules = syscall(SYS_landlock_create_ruleset, &(unsigned long long){0x1fff}, 8, 0);

    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    SAY("landlock %ld\n", syscall(SYS_landlock_restrict_self, rules, 0));
    fork_child();
  }
  PROGRAM("limits-files") {
    getrlimit(RLIMIT_FSIZE, &limit);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, limit.rlim_max});
    work(), exec_child(), work();
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  PROGRAM("mount-namespace") SAY("unshare %d\n", unshare(CLONE_NEWNS)), fork_child();
  PROGRAM("user-namespace") SAY("unshare %d\n", unshare(CLONE_NEWUSER));
  PROGRAM("closes-all") {
    for (n = 3; n < getdtablesize() && n < 30000; n++) close(n);
    open_files();
  }
  PROGRAM("closes-range") closefrom(3), syscall(SYS_close_range, 3, ~0U, 0), open_files();
  PROGRAM("closes-listed") { for (n = list_descriptors(fds); n--;) close(fds[n]); open_files(); }
  PROGRAM("takes-descriptors") {
    churn(9000);
    getrlimit(RLIMIT_NOFILE, &limit);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max});
    if ((n = list_descriptors(fds)) && dup2(memfd_create("data", 0), fds[n - 1]) >= 0)
      use_files(1, fds + n - 1);
  }
  PROGRAM("loads-in-threads") in_threads(atoi(argv[2]), load_often);
  PROGRAM("loads-by-runpath") {
    void *(*plug)(void) = dlsym(dlopen("libplugin.so", RTLD_NOW), "plug");

    SAY("plugged %d\n", plug && plug());
  }
  PROGRAM("aligns") {
    void *blocks[] = {memalign(48, 3 << 20), pvalloc(1), realloc(malloc(5 << 20), 0)};

    SAY("%lu %lu %p\n", (long) blocks[0] % 64ul, (long) blocks[1] % 4096ul, blocks[2]);
  }
  PROGRAM("ends-first-thread") pthread_create(&thread, 0, finish, (void *) pthread_self()),
      pthread_exit(0);
  PROGRAM("forks-unannounced") { if (!_Fork()) churn(9000), _exit(7); churn(9000), reap(); }
  PROGRAM("forks-in-threads") in_threads(3, fork_often);
  PROGRAM("spawns") {
    posix_spawn(&n, program, 0, 0, (char *[]){program, "seven", 0}, environ), reap();
    exec_child();
  }
  PROGRAM("fails-to-exec") SAY("%d\n", execlp("./none", "none", NULL) < 0 ? errno : 0);
  PROGRAM("takes-signals") {
    int numbers[] = {SIGTRAP, SIGVTALRM, SIGUSR1, SIGCHLD, SIGPIPE, SIGURG, SIGRTMIN + 2};

    for (n = 0; n < 7; n++) signal(numbers[n], count), kill(getpid(), numbers[n]), usleep(50000);
    SAY("%d signals\n", n_signals);
  }
  PROGRAM("signals-its-group") signal(SIGUSR1, count), kill(0, SIGUSR1), work(),
      SAY("%d signals\n", n_signals);
  PROGRAM("survives-faults") {
    signal(SIGSEGV, jump);
    for (n = 0; n < 50; n++) if (!sigsetjmp(rescue, 1)) usleep(5000), *(volatile int *) 8 = 0;
  }
  PROGRAM("ticks") {
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = count}, 0);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 500}, {0, 500}}, 0);
    churn(50000);
    signal(SIGALRM, SIG_IGN);
  }
  PROGRAM("stops-itself") {
    if (!(n = fork())) work(), raise(SIGSTOP), work(), exit(7);
    waitpid(n, fds, WUNTRACED), work(), kill(n, SIGCONT), reap();
  }
  PROGRAM("looks-at-signals") {
    struct sigaction action;
    sigset_t blocked;

    sigprocmask(SIG_SETMASK, 0, &blocked);
    for (n = 1; n < 32; n++)
      if (!sigaction(n, 0, &action) && (action.sa_handler == SIG_IGN || sigismember(&blocked, n)))
        SAY("%d ", n);
  }
  work();
  SAY("done\n");
  return 3;
}
"""


@functools.cache
def build_awkward():
    """Beside the subject, for its libc."""
    folder = build_subject().parent
    (folder / "awkward.c").write_text(SOURCE)
    (folder / "plugin.c").write_text("void *plug() { return __builtin_malloc(1 << 22); }")
    for command in (["-shared", "-fPIC", "plugin.c", "-o", "libplugin.so"],
                    ["-pthread", f"-Wl,--enable-new-dtags,-rpath,{folder}", "awkward.c", "-o",
                     "awkward"]):
        subprocess.run(["gcc", "-g", "-w", "-fno-builtin", *command], cwd=folder, check=True)
    return folder / "awkward"
