#ifndef UPSWEEP_VERSION_H
#define UPSWEEP_VERSION_H

/* A program keeps working with later versions, unless CHANGELOG.md gives a step to upgrade it. */
#define UPSWEEP_VERSION_MAJOR 0
#define UPSWEEP_VERSION_MINOR 3
#define UPSWEEP_VERSION_PATCH 0

/* 1.2.3 is 10203. */
#define UPSWEEP_VERSION_NUMBER \
    (UPSWEEP_VERSION_MAJOR * 10000 + UPSWEEP_VERSION_MINOR * 100 + UPSWEEP_VERSION_PATCH)

#endif
