/* A struct of options starts with its own size, so that later releases can add members to it. */
#ifndef NQ_OPTIONS_H
#define NQ_OPTIONS_H

/* This is true if `options` is not NULL, and the options have all the members that this release
 * reads. */
#define HAS_ALL_MEMBERS(options) ((options) && (options)->size >= sizeof *(options))

#endif
