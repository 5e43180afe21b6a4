#include "analysis/owners/wrapper.h"

#include <string.h>

/* Only this much of the end of a name is read. */
#define LONGEST_NAME 200

/* Words that may follow "alloc" and still say nothing of what the memory is for. */
static const char general_words[] =
    " align aligned and arena array big block blocks buf buffer bytes cb check checked chunk clear"
    " common core debug default die ex ext fail fallback fast fn from func heap helper hook huge "
    "impl"
    " init inline int internal large lock locked mem memory n new no nolock nothrow or os page"
    " pages path pool prefix raw region root safe segment size sized slab slow slowpath small space"
    " storage sys system tracked try uninit unlocked usable wrapper zero zeroed ";

/* "get_memory" and "AcquireAlignedMemory" say "alloc" in two words. */
static const char asking_words[] = " acquire get more new obtain request reserve resize ";
static const char memory_words[] = " mem memory ";

static const char growing_words[] = " add allocator append construct copy create do dup emplace "
                                    "ensure expand extend grow make next push refill take ";

/* The lower-case words of "ngx_palloc2Large". */
static GStrv
split_words (const char *text, gsize length)
{
  g_autoptr (GString) spaced = g_string_new (NULL);

  for (gsize i = 0; i < length; i++)
    if (g_ascii_isalpha (text[i]))
      {
        if (spaced->len > 0 && (!g_ascii_isalpha (text[i - 1]) ||
                                (g_ascii_isupper (text[i]) && g_ascii_islower (text[i - 1]))))
          g_string_append_c (spaced, ' ');
        g_string_append_c (spaced, g_ascii_tolower (text[i]));
      }
  return g_strsplit (spaced->str, " ", -1);
}

/* Any other word that ends in "alloc" may as well be a library's name, as talloc is, unless it
 * stands alone. */
static MoraineWrapper
judge_word (const char *word, gboolean is_alone)
{
  static const char *const endings[] = { "malloc", "calloc", "realloc", "zalloc",
                                         "xalloc", "allocz", "strdup",  "strndup",
                                         "memdup", "mmap",   "sbrk",    "memalign" };

  if (g_str_equal (word, "alloc") || g_str_equal (word, "allocate"))
    return MORAINE_WRAPPER_YES;
  for (gsize i = 0; i < G_N_ELEMENTS (endings); i++)
    if (g_str_has_suffix (word, endings[i]))
      return MORAINE_WRAPPER_YES;
  if (g_str_has_suffix (word, "alloc") && !g_str_has_suffix (word, "dealloc"))
    return is_alone ? MORAINE_WRAPPER_YES : MORAINE_WRAPPER_MAYBE;
  return g_str_equal (word, "reallocate") ? MORAINE_WRAPPER_MAYBE : MORAINE_WRAPPER_NO;
}

static gboolean
is_among (const char *list, const char *word)
{
  g_autofree char *spaced = g_strconcat (" ", word, " ", NULL);

  return strstr (list, spaced) != NULL;
}

/* Whether @words, from the first on, ask for memory; or for more of something general. */
static gboolean
asks_for_memory (GStrv words)
{
  const char *last = words[g_strv_length (words) - 1];

  return is_among (asking_words, *words) && words[1] != NULL &&
         is_among (g_str_equal (*words, "more") ? general_words : memory_words, last);
}

static gboolean
is_allocator_class (const char *scope, gsize length)
{
  static const char *const endings[] = { "allocator",  "arena",       "mempool",
                                         "memorypool", "memory_pool", "memory_resource" };
  g_autofree char *lower = g_ascii_strdown (scope, (gssize) length);

  for (gsize i = 0; i < G_N_ELEMENTS (endings); i++)
    if (g_str_has_suffix (lower, endings[i]))
      return TRUE;
  return FALSE;
}

/* In an allocator's class, "grow" and "add_block" say that they allocate; "spawn_enemy" does not.
 */
static gboolean
is_all_general (GStrv words)
{
  for (; *words != NULL; words++)
    if (!is_among (general_words, *words) && !is_among (asking_words, *words) &&
        !is_among (growing_words, *words) && judge_word (*words, TRUE) == MORAINE_WRAPPER_NO)
      return FALSE;
  return TRUE;
}

MoraineWrapper
moraine_wrapper_judge (const char *name)
{
  const char *tail = name + strlen (name) - MIN (strlen (name), LONGEST_NAME);
  const char *scope_end = g_strrstr (tail, "::");
  const char *own = scope_end != NULL ? scope_end : tail;
  g_auto (GStrv) words = split_words (own, strlen (own));
  MoraineWrapper verdict = MORAINE_WRAPPER_NO;

  /* What follows "with" is about the parameters. */
  for (char **word = words; *word != NULL && !g_str_equal (*word, "with"); word++)
    {
      MoraineWrapper said = judge_word (*word, words[1] == NULL);

      if (asks_for_memory (word))
        return MORAINE_WRAPPER_YES;
      if (said != MORAINE_WRAPPER_NO)
        verdict = said;
      else if (verdict == MORAINE_WRAPPER_YES && !is_among (general_words, *word))
        verdict = MORAINE_WRAPPER_MAYBE;
    }

  if (is_allocator_class (tail, own - tail) &&
      (verdict != MORAINE_WRAPPER_NO || is_all_general (words)))
    return MORAINE_WRAPPER_YES;
  return verdict;
}
