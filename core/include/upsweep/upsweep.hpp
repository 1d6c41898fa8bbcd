#pragma once

#include "upsweep/compact.hpp"
#include "upsweep/dispatch_size.hpp"
#include "upsweep/histogram.hpp"
#include "upsweep/key_runs.hpp"
#include "upsweep/reduce.hpp"
#include "upsweep/scan.hpp"
#include "upsweep/sort.hpp"
#include "upsweep/top_k.hpp"
#include "upsweep/version.h"
