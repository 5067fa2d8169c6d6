#include "bench/round/inputs.h"

#include "bench/pages.h"

enum { STREAM_VALUES, STREAM_ORDER, STREAM_FRAMES, STREAM_PLACES };
enum { LINE_BYTES = 64 };

/* A copy can be several times slower when its two ends lie at nearly the same place in their pages.
 * Inputs that always started a page would do that to the same library in every round. */
static ecsuite_vec3 *values_anywhere_in_a_page(rng *places, uint32_t count) {
    char *pages = outside_heap(count * sizeof(ecsuite_vec3) + PAGE_BYTES, 1);
    return (void *)(pages + rng_below(places, PAGE_BYTES / LINE_BYTES) * LINE_BYTES);
}

/* Every value is a whole number that stays below 2^24 through all passes, so that float sums are
 * exact, whatever order or instructions a library adds them with. */
static void make_values(const round_request *request, ecsuite_job *job) {
    rng places = rng_stream(request->seed, STREAM_PLACES);
    ecsuite_vec3 *positions = values_anywhere_in_a_page(&places, job->entities);
    ecsuite_vec3 *velocities = values_anywhere_in_a_page(&places, job->entities);
    rng generator = rng_stream(request->seed, STREAM_VALUES);
    for (uint32_t i = 0; i < job->entities; i++) {
        uint32_t bits = (uint32_t)rng_next(&generator);
        positions[i] = (ecsuite_vec3){(float)(bits >> 12), (float)(i % 4096), (float)(i >> 12)};
        velocities[i] = (ecsuite_vec3){(float)(1 + bits % 16), (float)(1 + (bits >> 4) % 16),
                                       (float)(1 + (bits >> 8) % 16)};
    }
    job->positions = positions;
    job->velocities = velocities;
}

static uint32_t *numbers_in_order(uint32_t count) {
    uint32_t *numbers = outside_heap(count, sizeof *numbers);
    for (uint32_t i = 0; i < count; i++) numbers[i] = i;
    return numbers;
}

/* Brings `wanted` random cards to the top of the deck. */
static void shuffle_top(rng *generator, uint32_t *deck, uint32_t cards, uint32_t wanted) {
    for (uint32_t i = 0; i < wanted; i++) {
        uint32_t other = i + (uint32_t)rng_below(generator, cards - i);
        uint32_t card = deck[other];
        deck[other] = deck[i];
        deck[i] = card;
    }
}

void inputs_make(const round_request *request, ecsuite_job *job) {
    const workload *work = &workloads[request->workload];
    const workload_settings *settings = &request->settings;
    const bool frame = work->loop->plays_frames;
    const uint32_t archetypes = frame ? settings->archetypes : work->archetypes;
    *job = (ecsuite_job){
        .size = sizeof *job,
        .entities = request->entities,
        .archetypes = archetypes ? archetypes : 1,
        .component_size = frame ? settings->component_size : work->component_size,
        .threads = work->loop->threaded ? settings->threads : 1,
        .loop = work->loop->name,
        .workload = work->name,
        .writes = workload_writes(work, request->entities),
        .queries = work->queries,
    };
    make_values(request, job);

    uint32_t *order = numbers_in_order(job->entities);
    rng generator = rng_stream(request->seed, STREAM_ORDER);
    if (work->shuffled) shuffle_top(&generator, order, job->entities, job->entities);
    job->order = order;

    job->handles = outside_heap(job->entities, sizeof *job->handles);
    memset(job->handles, 0, job->entities * sizeof *job->handles);
    if (work->effort == 0 && !workload_is_in_bytes(work)) recycle_pages_for(job->entities);
}

frame_dealer frame_dealer_new(const round_request *request) {
    const uint32_t entities = request->entities;
    return (frame_dealer){
        .generator = rng_stream(request->seed, STREAM_FRAMES),
        .entities = entities,
        .churned = (uint32_t)(entities * request->settings.churn / 100 + 0.5),
        .deck = numbers_in_order(entities),
        .lookups = outside_heap(entities, sizeof(uint32_t)),
        .toggles = outside_heap(entities, sizeof(uint32_t)),
        .deaths = outside_heap(entities, sizeof(uint32_t)),
    };
}

static ecsuite_picks draw(frame_dealer *dealer, uint32_t *hand, uint32_t count) {
    shuffle_top(&dealer->generator, dealer->deck, dealer->entities, count);
    memcpy(hand, dealer->deck, count * sizeof *hand);
    return (ecsuite_picks){hand, count};
}

void frame_deal(frame_dealer *dealer) {
    /* Ageing leaves a third of the entities with Health, which is where equal rates of toggles and
     * deaths keep it. */
    const bool ageing = dealer->passes_dealt++ == 0;
    const uint32_t all = dealer->entities;
    dealer->lists.lookups = draw(dealer, dealer->lookups, all / 10);
    dealer->lists.toggles = draw(dealer, dealer->toggles, ageing ? all / 3 * 2 : dealer->churned);
    dealer->lists.deaths = draw(dealer, dealer->deaths, ageing ? all / 2 : dealer->churned);
}
