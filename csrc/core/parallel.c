#include "core/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum { MAX_THREADS = 8 }; /* beyond this, memory is the limit */

typedef struct {
    void (*run)(void *context, size_t task);
    void *context;
    size_t count;
    atomic_size_t next;
} Queue;

static void *drain(void *argument) {
    Queue *queue = argument;
    for (size_t task = queue->next++; task < queue->count; task = queue->next++)
        queue->run(queue->context, task);
    return NULL;
}

static size_t core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void parallel_for(size_t count, void (*run)(void *context, size_t task), void *context) {
    Queue queue = {run, context, count, 0};
    size_t wanted = count > 1 ? core_count() : 1, started = 0;
    pthread_t threads[MAX_THREADS];
    /* This thread works too, and does it all if no other can be started. */
    while (started + 1 < wanted && started + 1 < count && started + 1 < MAX_THREADS &&
           pthread_create(&threads[started], NULL, drain, &queue) == 0)
        started++;
    drain(&queue);
    while (started > 0)
        pthread_join(threads[--started], NULL);
}
