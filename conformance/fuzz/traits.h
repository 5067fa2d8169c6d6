/* What a sequence is made of: its verbs, and its kinds of id and term. A shrunk sequence has only
 * the traits that its fault needs, so they serve as the fault's name. */
#ifndef FUZZ_TRAITS_H
#define FUZZ_TRAITS_H

#include "common/random.h"
#include "conformance/engine/outcome.h"
#include "conformance/fuzz/sequence.h"

/* A bit for each trait. */
typedef __uint128_t trait_set;

trait_set traits_of_step(const step *source);
trait_set traits_of_next_step(const annotator *notes, const step *next);
trait_set traits_of_sequence(const sequence *source);

/* Whether a shrunk sequence with the `later` traits is taken to show the earlier fault again: it
 * needs all that that one needs. A fault of the plainest operations explains no other kind. */
bool traits_explain(trait_set earlier, trait_set later);

/* Whether a search takes the second for a repeat of the first. This is looser than the above, since
 * a fault that it hides comes out once the first is mended or listed. */
bool traits_are_alike(trait_set first, trait_set second);

/* One of the traits, at random, without which the fault cannot show. */
trait_set traits_pick_one(trait_set traits, rng *random);

/* A new string, such as "fuzz/destroy+get+pool", and the way back. Unknown words give the empty
 * set. */
char *traits_name(trait_set traits, outcome ending);
trait_set traits_from_name(const char *name);
bool traits_name_is_valid(const char *name);

#endif
