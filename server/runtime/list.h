/* A doubly linked list, for the pool's jobs and a loop's connections. Each item holds its own node,
 * so nothing is allocated. The list itself is one more node, which has no item and closes the ring.
 *
 *     for (job *j = list_next(&jobs); j; j = list_next(&j->link)) */
#ifndef RUNTIME_LIST_H
#define RUNTIME_LIST_H

#include <search.h>
#include <stddef.h>

typedef struct list_node {
    struct list_node *next, *previous; /* insque and remque require that these come first. */
    void *item;
} list_node;

static inline void list_init(list_node *list)
{
    *list = (list_node){list, list, NULL};
}

static inline void list_append(list_node *list, list_node *node, void *item)
{
    node->item = item;
    insque(node, list->previous);
}

static inline void list_remove(list_node *node)
{
    remque(node);
}

/* Returns the item after this node, or NULL at the end. Given a list, it returns the first item. */
static inline void *list_next(const list_node *node)
{
    return node->next->item;
}

#endif
