#include "reader/massif/scan.h"

#include <string.h>

gsize
moraine_scan_portable (const char *base, guint32 from, guint32 to, gboolean *indenting,
                       guint32 *starts)
{
  const char *p = base + from;
  const char *end = base + to;
  gsize n = 0;

  while (p < end)
    {
      if (*indenting)
        {
          while (p < end && *p == ' ')
            p++;
          if (p == end)
            break;
          starts[n++] = p - base;
        }
      p = memchr (p, '\n', end - p);
      *indenting = p != NULL;
      if (p == NULL)
        break;
      p++;
    }
  return n;
}

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__ ((target ("avx2,bmi,popcnt")))
#define AVX512 __attribute__ ((target ("avx512bw,bmi,popcnt")))

/* Gives a bit for each of 64 bytes that equals @wanted. */
typedef guint64 (*FindFunc) (const char *bytes, char wanted);

static inline AVX2 guint64
find_avx2 (const char *bytes, char wanted)
{
  __m256i pattern = _mm256_set1_epi8 (wanted);
  __m256i low = _mm256_loadu_si256 ((const __m256i *) bytes);
  __m256i high = _mm256_loadu_si256 ((const __m256i *) (bytes + 32));

  return (guint32) _mm256_movemask_epi8 (_mm256_cmpeq_epi8 (low, pattern)) |
         (guint64) _mm256_movemask_epi8 (_mm256_cmpeq_epi8 (high, pattern)) << 32;
}

static inline AVX512 guint64
find_avx512 (const char *bytes, char wanted)
{
  return _mm512_cmpeq_epi8_mask (_mm512_loadu_si512 (bytes), _mm512_set1_epi8 (wanted));
}

G_ALWAYS_INLINE static inline AVX2 gsize
scan_with (FindFunc find_bytes, const char *base, guint32 from, guint32 to, gboolean *indenting,
           guint32 *starts)
{
  guint64 carry = *indenting;
  guint32 *out = starts;

  for (; to - from >= 64; from += 64)
    {
      guint64 ends = find_bytes (base + from, '\n');
      guint64 spaces = find_bytes (base + from, ' ');
      /* A bit added to the first of a run of spaces is carried to the byte after the run. */
      guint64 sum = (ends << 1 | carry) + spaces;
      guint64 found = sum & ~spaces;
      guint32 *next = out + _mm_popcnt_u64 (found);

      carry = (sum < spaces) | ends >> 63;

      /* Two are written whether or not they exist: a branch on that would often be mispredicted. */
      do
        {
          *out++ = from + _tzcnt_u64 (found);
          found = _blsr_u64 (found);
          *out++ = from + _tzcnt_u64 (found);
          found = _blsr_u64 (found);
        }
      while (found != 0);
      out = next;
    }

  *indenting = carry != 0;
  return (out - starts) + moraine_scan_portable (base, from, to, indenting, out);
}

static AVX2 gsize
scan_avx2 (const char *base, guint32 from, guint32 to, gboolean *indenting, guint32 *starts)
{
  return scan_with (find_avx2, base, from, to, indenting, starts);
}

static AVX512 gsize
scan_avx512 (const char *base, guint32 from, guint32 to, gboolean *indenting, guint32 *starts)
{
  return scan_with (find_avx512, base, from, to, indenting, starts);
}
#endif

guint
moraine_scan_list (MoraineScanFunc scans[MORAINE_MAX_SCANS])
{
  guint n = 0;

#ifdef __x86_64__
  if (__builtin_cpu_supports ("avx512bw") && __builtin_cpu_supports ("bmi"))
    scans[n++] = scan_avx512;
  if (__builtin_cpu_supports ("avx2") && __builtin_cpu_supports ("bmi"))
    scans[n++] = scan_avx2;
#endif
  scans[n++] = moraine_scan_portable;
  return n;
}
