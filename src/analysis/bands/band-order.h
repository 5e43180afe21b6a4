/* The order in which a chart's bands are stacked. */
#pragma once

#include "analysis/bands/bands.h"

/* The same bands with the steady owners at the bottom and the restless ones on top, so that a
 * constant band is flat and growth is a wedge. It goes by the whole run. Owners that
 * are in @earlier, if given, keep their order until the whole run has twice as many trees. */
MoraineBands *moraine_band_order_stack (MoraineBands *self, const MoraineBands *earlier);
