/* Preloaded, it brings about a rare timing: a process leaves ROS just as it is told that a publisher has gone. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

#define REMOVE_ENTITY "_ZN14rmw_dds_common10GraphCache13remove_entityERK9rmw_gid_sb"
#define DESTROY_PARTICIPANT "_ZN23rmw_fastrtps_shared_cpp19destroy_participantEP21CustomParticipantInfo"
#define REAL(function, library, name) ((__typeof__(function) *)dlsym(dlopen(library, RTLD_LAZY | RTLD_NOLOAD), name))

bool remove_entity(void *cache, const void *gid, bool is_reader) __asm__(REMOVE_ENTITY);
int destroy_participant(void *participant) __asm__(DESTROY_PARTICIPANT);

static atomic_bool leaving, being_told;

bool remove_entity(void *cache, const void *gid, bool is_reader) {
    if (leaving && !atomic_exchange(&being_told, true)) {
        usleep(200000);
    }
    return REAL(remove_entity, "librmw_dds_common.so", REMOVE_ENTITY)(cache, gid, is_reader);
}

int destroy_participant(void *participant) {
    leaving = true;
    for (int waited_ms = 0; waited_ms < 500 && !being_told; waited_ms++) {
        usleep(1000);
    }
    dprintf(STDOUT_FILENO, "leaving\n");
    return REAL(destroy_participant, "librmw_fastrtps_shared_cpp.so", DESTROY_PARTICIPANT)(participant);
}
