#include "adapters/host/descendants.h"

#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/memory.h"
#include "common/resident.h"

typedef ARRAY(pid_t) process_array;

/* Null if the process has gone. */
static FILE *open_about(pid_t process, const char *file) {
    char path[320];
    snprintf(path, sizeof path, "/proc/%d/%s", process, file);
    return fopen(path, "re");
}

static void add_listed_children(pid_t parent, process_array *found) {
    char path[300];
    snprintf(path, sizeof path, "/proc/%d/task", parent);
    DIR *threads = opendir(path);
    if (!threads) return;
    for (const struct dirent *thread; (thread = readdir(threads));) {
        snprintf(path, sizeof path, "task/%s/children", thread->d_name);
        FILE *list = thread->d_name[0] == '.' ? NULL : open_about(parent, path);
        if (!list) continue;
        for (pid_t child; fscanf(list, "%d", &child) == 1;) array_push(found, child);
        fclose(list);
    }
    closedir(threads);
}

static pid_t parent_of(pid_t process) {
    FILE *file = open_about(process, "stat");
    if (!file) return 0;
    char line[256] = "";
    line[fread(line, 1, sizeof line - 1, file)] = '\0';
    fclose(file);
    const char *name_end = strrchr(line, ')');
    pid_t parent;
    return name_end && sscanf(name_end, ") %*c %d", &parent) == 1 ? parent : 0;
}

static void add_searched_children(pid_t parent, process_array *found) {
    DIR *processes = opendir("/proc");
    if (!processes) return;
    for (const struct dirent *entry; (entry = readdir(processes));) {
        pid_t process = (pid_t)strtol(entry->d_name, NULL, 10);
        if (process > 0 && parent_of(process) == parent) array_push(found, process);
    }
    closedir(processes);
}

static void add_children(pid_t parent, process_array *found) {
    /* Not every kernel is built to list children. */
    if (access("/proc/thread-self/children", R_OK) == 0) {
        add_listed_children(parent, found);
    } else {
        add_searched_children(parent, found);
    }
}

static process_array find_descendants(void) {
    process_array found = {0};
    add_children(getpid(), &found);
    for (size_t i = 0; i < found.count; i++) add_children(found.items[i], &found);
    return found;
}

uint64_t descendants_resident_bytes(void) {
    process_array found = find_descendants();
    uint64_t total = 0;
    for (size_t i = 0; i < found.count; i++) {
        FILE *file = open_about(found.items[i], "statm");
        if (!file) continue;
        unsigned long pages;
        if (fscanf(file, "%*u %lu", &pages) == 1) total += pages;
        fclose(file);
    }
    array_free(&found);
    return total * (uint64_t)sysconf(_SC_PAGESIZE);
}

void descendants_forget_peaks(void) {
    process_array found = find_descendants();
    for (size_t i = 0; i < found.count; i++) resident_forget_peak(found.items[i]);
    array_free(&found);
}

uint64_t descendants_peak_bytes(void) {
    process_array found = find_descendants();
    uint64_t total = 0;
    for (size_t i = 0; i < found.count; i++) total += resident_of(found.items[i]).peak;
    array_free(&found);
    return total;
}

void descendants_end(void) {
    /* Only children are killed: until they are reaped, their numbers cannot go to a stranger. */
    for (pid_t reaped; (reaped = waitpid(-1, NULL, WNOHANG)) >= 0;) {
        if (reaped) continue;
        process_array children = {0};
        add_children(getpid(), &children);
        size_t killed = 0;
        for (size_t i = 0; i < children.count; i++) killed += kill(children.items[i], SIGKILL) == 0;
        bool beyond_reach = children.count && !killed;
        array_free(&children);
        if (beyond_reach) return;
        if (killed) waitpid(-1, NULL, 0);
    }
}
