/* A struct of options starts with its own size, so that later releases can add members to it. */
#ifndef NQ_OPTIONS_H
#define NQ_OPTIONS_H

/* Is true if the caller gave options, and they have all the members that this release reads. */
#define HAS_ALL_MEMBERS(options) ((options) && (options)->size >= sizeof *(options))

#endif
