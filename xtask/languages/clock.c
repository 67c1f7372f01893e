/* Linked into C and C++ programs. It does nothing unless the judge asks by a variable. */
#include <stdio.h>
#include <stdlib.h>

/* On a terminal a prompt is shown before the program reads, and so it must be here. */
__attribute__((constructor)) static void show_prompts(void) {
    if (getenv("SHOW_PROMPTS")) setvbuf(stdout, NULL, _IONBF, 0);
}

#ifndef _WIN32
#include <sys/time.h>
#ifdef __cplusplus
extern "C"
#endif
/* In a dialogue each run sees another second, so srand(time(0)) needs no waiting. */
__attribute__((weak)) time_t time(time_t *result)
#if defined(__cplusplus) && defined(__GLIBC__)
noexcept
#endif
{
    const char *shift = getenv("CLOCK_SHIFT");
    struct timeval now;
    gettimeofday(&now, NULL);
    now.tv_sec += shift ? atol(shift) : 0;
    return result ? *result = now.tv_sec : now.tv_sec;
}
#endif
