#include "reader/unpack/decoder.h"

#include <gio/gio.h>
#include <zstd.h>

#define OUTPUT_SIZE (128 << 10)

struct _MoraineDecoder
{
  GConverter *gzip; /* one of the two */
  ZSTD_DCtx *zstd;
  gboolean is_at_end;
  char output[OUTPUT_SIZE];
};

MoraineDecoder *
moraine_decoder_new (const char *start, gsize size)
{
  gboolean is_gzip = size >= 2 && memcmp (start, "\x1F\x8B", 2) == 0;
  MoraineDecoder *self;

  if (!is_gzip && (size < 4 || memcmp (start, "\x28\xB5\x2F\xFD", 4) != 0))
    return NULL;
  self = g_new0 (MoraineDecoder, 1);
  if (is_gzip)
    {
      self->gzip = G_CONVERTER (g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP));
      return self;
    }
  self->zstd = ZSTD_createDCtx ();
  ZSTD_DCtx_setParameter (self->zstd, ZSTD_d_windowLogMax,
                          ZSTD_dParam_getBounds (ZSTD_d_windowLogMax).upperBound);
  return self;
}

void
moraine_decoder_free (MoraineDecoder *self)
{
  g_clear_object (&self->gzip);
  ZSTD_freeDCtx (self->zstd);
  g_free (self);
}

static gssize
step_gzip (MoraineDecoder *self, const char *input, gsize size, gsize *n_read, GError **error)
{
  gsize n_written = 0;
  GConverterResult result;

  /* Tapes and some transfers pad a file. */
  if (self->is_at_end && (*input == '\0' || g_ascii_isspace (*input)))
    {
      *n_read = 1;
      return 0;
    }
  result = g_converter_convert (self->gzip, input, size, self->output, OUTPUT_SIZE,
                                G_CONVERTER_NO_FLAGS, n_read, &n_written, size > 0 ? error : NULL);
  self->is_at_end = result == G_CONVERTER_FINISHED;
  if (self->is_at_end)
    g_converter_reset (self->gzip);
  return result != G_CONVERTER_ERROR || size == 0 ? (gssize) n_written : -1;
}

static gssize
step_zstd (MoraineDecoder *self, const char *input, gsize size, gsize *n_read, GError **error)
{
  ZSTD_inBuffer in = { input, size, 0 };
  ZSTD_outBuffer out = { self->output, OUTPUT_SIZE, 0 };
  gsize result = ZSTD_decompressStream (self->zstd, &out, &in);

  if (ZSTD_isError (result))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, ZSTD_getErrorName (result));
      return -1;
    }
  *n_read = in.pos;
  self->is_at_end = result == 0;
  return (gssize) out.pos;
}

gssize
moraine_decoder_step (MoraineDecoder *self, const char **input, gsize *size, const char **output,
                      GError **error)
{
  gsize n_read = 0;
  gssize n_written;

  *output = self->output;
  if (*size == 0 && self->is_at_end)
    return 0;
  n_written = (self->gzip != NULL ? step_gzip : step_zstd) (self, *input, *size, &n_read, error);
  *input += n_read;
  *size -= n_read;
  return n_written;
}

gboolean
moraine_decoder_is_at_end (const MoraineDecoder *self)
{
  return self->is_at_end;
}
