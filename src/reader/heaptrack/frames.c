#include "reader/heaptrack/frames.h"

#include <string.h>

#include "model/frame.h"
#include "model/snapshot.h"
#include "model/symbol.h"
#include "model/text.h"
#include "reader/heaptrack/rust-name.h"

typedef struct
{
  guint32 label; /* the first */
  guint16 n_labels;
  guint8 ends_stack;
} Address;

void
moraine_frames_init (MoraineFrames *self)
{
  *self = (MoraineFrames){ moraine_stack_table_new (),
                           .strings = g_ptr_array_new_with_free_func (g_free),
                           .addresses = g_array_new (FALSE, TRUE, sizeof (Address)),
                           .depths = g_array_new (FALSE, TRUE, sizeof (guint16)),
                           .stacks = g_array_new (FALSE, TRUE, sizeof (guint32)) };
  g_ptr_array_add (self->strings, g_strdup (""));
  g_array_set_size (self->depths, 1);
  moraine_frames_add_address (self, (guint64[]){ 0, 0 }, 2);
}

void
moraine_frames_clear (MoraineFrames *self)
{
  moraine_stack_table_unref (self->table);
  g_ptr_array_unref (self->strings);
  g_array_unref (self->addresses);
  g_array_unref (self->depths);
  g_array_unref (self->stacks);
}

static MoraineDamage
count_text (MoraineFrames *self, gsize length, guint32 n_entries)
{
  self->text_size += length;
  if (self->text_size > MORAINE_MAX_NAMES)
    return MORAINE_DAMAGE_TOO_MANY_NAMES;
  return n_entries < MORAINE_MAX_ENTRIES ? MORAINE_DAMAGE_NONE : MORAINE_DAMAGE_TOO_MANY_ENTRIES;
}

MoraineDamage
moraine_frames_add_string (MoraineFrames *self, const char *text, gsize length)
{
  g_autofree char *clean = moraine_text_clean (text, length);
  g_autofree char *name = moraine_rust_name_demangle (clean);

  /* A symbol can spell any character in Punycode. */
  length = name != NULL ? strlen (name) : length;
  g_ptr_array_add (self->strings,
                   name != NULL ? moraine_text_clean (name, length) : g_steal_pointer (&clean));
  return count_text (self, length, self->strings->len);
}

/* An inlined function that has no symbol has only its bare name. heaptrack 1.5 puts scopes before
 * that, and some are its caller's. Rust's names have true scopes and no parameters. */
static const char *
skip_scopes (const char *function, const char *file)
{
  const char *name = function;

  for (const char *rest; (rest = moraine_symbol_skip_scope (name)) != NULL;)
    name = rest + strlen ("::");
  return *name != '\0' && moraine_symbol_is_bare (name) && !g_str_has_suffix (file, ".rs")
             ? name
             : function;
}

static char *
make_label (guint64 address, const char *module, const char *function, const char *file,
            guint64 line)
{
  GString *label = g_string_new (NULL);

  g_string_printf (label, "0x%" G_GINT64_MODIFIER "X: %s", address,
                   *function != '\0' ? function : MORAINE_NO_SYMBOL);
  if (*file != '\0' && line > 0)
    g_string_append_printf (label, " (%s:%" G_GUINT64_FORMAT ")", file, line);
  else if (*module != '\0')
    g_string_append_printf (label, " (in %s)", module);
  return g_string_free (label, FALSE);
}

/* After the address and the module come a function, a file and a line, once or more. */
MoraineDamage
moraine_frames_add_address (MoraineFrames *self, const guint64 *fields, guint n)
{
  char **strings = (char **) self->strings->pdata;
  Address address = { self->table->labels.n, MAX (n / 3, 1) };
  MoraineDamage damage = MORAINE_DAMAGE_NONE;

  if (n < 2 || (n > 3 && n % 3 != 2))
    return MORAINE_DAMAGE_BAD_LINE;
  for (guint i = 1; i < n; i++)
    if ((i == 1 || i % 3 != 1) && fields[i] >= self->strings->len)
      return MORAINE_DAMAGE_UNDEFINED;

  for (guint i = 0, at = 2; i < address.n_labels && damage == MORAINE_DAMAGE_NONE; i++, at += 3)
    {
      const char *function = strings[at < n ? fields[at] : 0];
      const char *file = strings[at + 2 < n ? fields[at + 1] : 0];
      g_autofree char *text = make_label (fields[0], strings[fields[1]],
                                          at + 3 < n ? skip_scopes (function, file) : function,
                                          file, at + 2 < n ? fields[at + 2] : 0);
      MoraineStackLabel label = { g_string_chunk_insert (self->table->texts, text),
                                  strlen (text),
                                  self->table->labels.n,
                                  g_string_chunk_insert_const (self->table->texts,
                                                               strings[fields[1]]),
                                  n < 5 && *function == '\0' ? fields[1] : 0,
                                  address.n_labels - 1 - i };

      address.ends_stack =
          g_str_equal (function, "main") || g_str_has_prefix (function, "__libc_start_");
      damage = count_text (self, label.length,
                           moraine_pages_add (&self->table->labels, &label, sizeof label));
    }
  g_array_append_val (self->addresses, address);
  return damage;
}

MoraineDamage
moraine_frames_add_node (MoraineFrames *self, guint64 number, guint64 caller)
{
  const Address *address;
  MoraineStackEntry node;
  MoraineStackNode next;
  guint32 module;
  guint depth;

  if (number >= self->addresses->len || caller >= self->depths->len)
    return caller == self->depths->len ? MORAINE_DAMAGE_CIRCLE : MORAINE_DAMAGE_UNDEFINED;
  address = &g_array_index (self->addresses, Address, number);
  caller = address->ends_stack ? 0 : caller;
  next = moraine_stack_table_get_node (self->table, caller, TRUE);
  module = moraine_stack_table_get_label (self->table, address->label)->unnamed_in;
  node = (MoraineStackEntry){ address->label, { caller, caller } };
  if (module != 0 && module == moraine_stack_table_get_label (self->table, next.label)->unnamed_in)
    node.callers[TRUE] = next.caller;
  depth = g_array_index (self->depths, guint16, caller) + address->n_labels;
  if (depth > MORAINE_MAX_DEPTH)
    return MORAINE_DAMAGE_TOO_DEEP;
  g_array_append_vals (self->depths, &(guint16){ depth }, 1);
  return count_text (self, 0, moraine_pages_add (&self->table->nodes, &node, sizeof node));
}

static const char *
get_text (const MoraineFrames *self, guint32 node)
{
  return moraine_stack_table_get_label (
             self->table, moraine_stack_table_get_node (self->table, node, FALSE).label)
      ->text;
}

/* A program's own one may be inlined into the function that is wanted, and then stays. */
static gboolean
is_operator_new (const MoraineFrames *self, guint32 node)
{
  MoraineStackNode entry = moraine_stack_table_get_node (self->table, node, FALSE);
  const MoraineStackLabel *label = moraine_stack_table_get_label (self->table, entry.label);

  return entry.caller != 0 && label->n_further == 0 &&
         g_str_has_prefix (strchr (label->text, ' '), " operator new");
}

guint32
moraine_frames_find_stack (MoraineFrames *self, guint64 node)
{
  guint32 *stack;

  if (node >= self->depths->len)
    return MORAINE_NONE;
  if (node >= self->stacks->len)
    g_array_set_size (self->stacks, self->depths->len);
  stack = &g_array_index (self->stacks, guint32, node);
  if (*stack != 0)
    return *stack - 1;

  while (is_operator_new (self, node))
    node = moraine_stack_table_get_node (self->table, node, FALSE).caller;
  self->n_frames += g_array_index (self->depths, guint16, node);
  *stack = moraine_pages_add (&self->table->stacks, &(guint32){ node }, sizeof (guint32)) + 1;
  return *stack - 1;
}

gboolean
moraine_frames_is_of_cpp_runtime (const MoraineFrames *self, guint32 stack)
{
  return strstr (get_text (self, moraine_stack_table_get_stack (self->table, stack)),
                 "libstdc++") != NULL;
}
