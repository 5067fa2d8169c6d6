/* Threads move gold between two players while an old snapshot goes on seeing the start. */
#include <pthread.h>
#include <recs/recs.h>
#include <stdio.h>

enum { THREADS = 3, PAYMENTS = 100, STARTING_GOLD = 1000 };

typedef struct game {
    recs_world *world;
    recs_id gold;
    recs_entity payer, payee;
} game;

static recs_status add_gold(recs_tx *tx, recs_id gold, recs_entity player, int amount) {
    recs_handle_mut handle;
    int held = 0;
    recs_status status = recs_tx_open_mut(tx, player, &handle);
    if (status == RECS_OK) status = recs_handle_read(handle, gold, &held, sizeof held);
    held += amount;
    return status == RECS_OK ? recs_handle_set(handle, gold, &held, sizeof held) : status;
}

static recs_status pay(const game *play) {
    recs_tx *tx;
    recs_status status = recs_tx_begin(play->world, &tx);
    if (status == RECS_OK) status = add_gold(tx, play->gold, play->payer, -1);
    if (status == RECS_OK) status = add_gold(tx, play->gold, play->payee, +1);
    if (status == RECS_OK) status = recs_tx_commit(tx);
    recs_tx_free(tx);
    return status;
}

static void *pay_often(void *play) {
    for (int i = 0; i < PAYMENTS; i++) {
        while (pay(play) == RECS_CONFLICT) {
        }
    }
    return NULL;
}

int main(void) {
    game play = {.world = recs_world_new(NULL)};
    if (!play.world) return 1;
    play.gold = RECS_COMPONENT(play.world, int);
    recs_value purse = {.id = play.gold, .data = &(int){STARTING_GOLD}, .size = sizeof(int)};
    recs_spawn_with(play.world, &purse, 1, &play.payer);
    recs_spawn_with(play.world, &purse, 1, &play.payee);

    recs_share(play.world, true);
    recs_tx *start;
    if (recs_tx_begin_read_only(play.world, &start) != RECS_OK) return 1;
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        if (pthread_create(&threads[i], NULL, pay_often, &play) != 0) return 1;
    }
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);

    int then = 0, now = 0;
    recs_tx_read(start, play.payee, play.gold, &then, sizeof then);
    recs_read(play.world, play.payee, play.gold, &now, sizeof now);
    printf("the payee had %d, and has %d\n", then, now);
    recs_tx_free(start);
    recs_world_free(play.world);
    return then == STARTING_GOLD && now == STARTING_GOLD + THREADS * PAYMENTS ? 0 : 1;
}
