core_sources += files(
  'advice.c',
  'clean-up.c',
  'comparison.c',
  'floor.c',
  'growth-words.c',
  'growth.c',
  'headline.c',
  'offer.c',
  'outcome.c',
  'pattern-size.c',
  'program-file.c',
  'unseen-heap.c',
)
