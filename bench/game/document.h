/* A YAML file, and readers of its values that name the line of a mistake.
 *
 * The first mistake is kept. After one, every read still gives a harmless value, so that a caller
 * need only check before it relies on what it read. A null node is a key that was left out. */
#ifndef ECSUITE_GAME_DOCUMENT_H
#define ECSUITE_GAME_DOCUMENT_H

#include <stdint.h>
#include <yaml.h>

#include "common/lines.h"

typedef const yaml_node_t node;

typedef struct document {
    const char *name;
    yaml_document_t tree;
    node *root;
    bool failed;
    problem *why;
} document;

/* After a failure there is nothing to close. */
bool document_open(document *self, line_reader *lines, problem *why);
void document_close(document *self);

void document_refuse(document *self, node *where, const char *format, ...) PRINTF_LIKE(3, 4);

/* Left out, or written with no value. */
bool node_is_empty(node *value);
bool node_is_map(node *value);

typedef struct map_entry {
    node *key, *value;
    const char *name;
} map_entry;

/* How many entries a map has. It must have no key twice. `what` names the value in a message. */
size_t read_map(document *self, node *map, const char *what);
map_entry map_entry_at(document *self, node *map, size_t position);
/* A map that may have only these keys, which end at a null. */
void read_record(document *self, node *map, const char *what, const char *const *keys);
node *map_value(document *self, node *map, const char *key);

/* How many items a list has. A single value counts as a list of one. */
size_t read_list(node *list);
node *list_item(document *self, node *list, size_t position);

const char *read_text(document *self, node *value, const char *what);
/* The position of the text among `words`, which end at a null; 0 if it is left out. */
uint32_t read_word(document *self, node *value, const char *what, const char *const *words);
uint32_t read_count(document *self, node *value, const char *what, uint64_t least, uint64_t most);
uint32_t read_size(document *self, node *value, const char *what, uint64_t most);
/* 2% or 0.02. */
double read_share(document *self, node *value, const char *what);

#endif
