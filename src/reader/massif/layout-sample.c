#include "reader/massif/layout-sample.h"

#include "model/limits.h"
#include "reader/massif/line-buffer.h"
#include "reader/massif/syntax.h"

#define N_STRETCHES 8
#define STRETCH_SIZE (MORAINE_LAYOUT_SAMPLE_SIZE / N_STRETCHES)
#define BLOCK_SIZE MORAINE_SCALED (64 << 10)

/* Damage and errors are left for the pass over the file to find. */
static void
read_stretch (MoraineLayout *layout, MoraineLineBuffer *lines, guint64 end)
{
  gboolean is_caller = FALSE;
  const char *text;
  const char *text_end;

  for (;
       moraine_line_buffer_peek (lines, &text, &text_end) && moraine_line_buffer_tell (lines) < end;
       moraine_line_buffer_take (lines))
    {
      MoraineNodeInfo node;
      gboolean counts = moraine_syntax_read_node (text, text_end, &node) && node.bytes > 0;

      if (counts)
        moraine_layout_add (layout, node.label, node.length, is_caller);
      is_caller = counts && node.n_children > 0;
    }
}

MoraineLayout *
moraine_layout_sample_read (const MoraineProfile *profile, GCancellable *cancellable)
{
  MoraineReadOptions options = { .cancellable = cancellable, .block_size = BLOCK_SIZE };
  MoraineLayout *layout = moraine_layout_new ();
  guint64 step = (profile->file.size - moraine_body_get (profile)->start.offset) / N_STRETCHES;
  guint n_stretches = step > STRETCH_SIZE ? N_STRETCHES : 1;
  g_auto (MoraineLineBuffer) lines = { 0 };

  moraine_line_buffer_init (&lines, profile->file.fd, profile->file.size, &options);
  for (guint i = 0; i < n_stretches; i++)
    {
      guint64 start = moraine_body_get (profile)->start.offset + i * step;

      moraine_line_buffer_seek (&lines, start, i == 0);
      read_stretch (layout, &lines, n_stretches > 1 ? start + STRETCH_SIZE : profile->file.size);
    }
  moraine_layout_finish (layout);
  return layout;
}
