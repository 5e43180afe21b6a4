/* Tells ThreadSanitizer of the order that GLib gives to threads. GLib's locks are bare futexes,
 * which it cannot see. Each function here stands in for the one that Moraine's code calls. */
#include <dlfcn.h>
#include <gio/gio.h>

/* Their header comes with gcc, but not with clang-tidy. */
void __tsan_acquire (void *address);
void __tsan_release (void *address);

#define REAL(name) ((__typeof__ (&(name))) dlsym (RTLD_NEXT, #name))

/* Whoever drops the last reference has seen all that the others did. */
#define DROPS_REFERENCE(name, Pointer)                                                             \
  void (name) (Pointer object)                                                                     \
  {                                                                                                \
    __tsan_release (object);                                                                       \
    __tsan_acquire (object);                                                                       \
    REAL (name) (object);                                                                          \
  }

DROPS_REFERENCE (g_array_unref, GArray *)
DROPS_REFERENCE (g_bytes_unref, GBytes *)

void
g_mutex_lock (GMutex *mutex)
{
  REAL (g_mutex_lock) (mutex);
  __tsan_acquire (mutex);
}

void
g_mutex_unlock (GMutex *mutex)
{
  __tsan_release (mutex);
  REAL (g_mutex_unlock) (mutex);
}

void
g_cond_wait (GCond *cond, GMutex *mutex)
{
  __tsan_release (mutex);
  REAL (g_cond_wait) (cond, mutex);
  __tsan_acquire (mutex);
}

gboolean
g_cond_wait_until (GCond *cond, GMutex *mutex, gint64 end_time)
{
  gboolean was_signalled;

  __tsan_release (mutex);
  was_signalled = REAL (g_cond_wait_until) (cond, mutex, end_time);
  __tsan_acquire (mutex);
  return was_signalled;
}

void
g_async_queue_push (GAsyncQueue *queue, gpointer data)
{
  __tsan_release (data);
  REAL (g_async_queue_push) (queue, data);
}

gpointer
g_async_queue_pop (GAsyncQueue *queue)
{
  gpointer data = REAL (g_async_queue_pop) (queue);

  __tsan_acquire (data);
  return data;
}

gpointer
g_async_queue_try_pop (GAsyncQueue *queue)
{
  gpointer data = REAL (g_async_queue_try_pop) (queue);

  if (data != NULL)
    __tsan_acquire (data);
  return data;
}

static _Thread_local GDestroyNotify clear_func;

static void
clear_box (gpointer box)
{
  __tsan_acquire (box);
  clear_func (box);
}

void
g_atomic_rc_box_release_full (gpointer mem_block, GDestroyNotify clear)
{
  __tsan_release (mem_block);
  clear_func = clear;
  REAL (g_atomic_rc_box_release_full) (mem_block, clear_box);
}

/* A task's thread starts after it is asked for, and its callback after the thread has ended. */
static void
run_task (GTask *task, gpointer source_object, gpointer data, GCancellable *cancellable)
{
  __tsan_acquire (task);
  ((GTaskThreadFunc) g_object_get_data (G_OBJECT (task), "func")) (task, source_object, data,
                                                                   cancellable);
  __tsan_release (task);
}

static void
finish_task (GObject *source_object, GAsyncResult *task, gpointer data)
{
  __tsan_acquire (task);
  ((GAsyncReadyCallback) g_object_get_data (G_OBJECT (task), "callback")) (source_object, task,
                                                                           data);
}

GTask *
g_task_new (gpointer source_object, GCancellable *cancellable, GAsyncReadyCallback callback,
            gpointer callback_data)
{
  GTask *task = REAL (g_task_new) (source_object, cancellable, finish_task, callback_data);

  g_object_set_data (G_OBJECT (task), "callback", (gpointer) callback);
  return task;
}

void
g_task_run_in_thread (GTask *task, GTaskThreadFunc task_func)
{
  g_object_set_data (G_OBJECT (task), "func", (gpointer) task_func);
  __tsan_release (task);
  REAL (g_task_run_in_thread) (task, run_task);
}
