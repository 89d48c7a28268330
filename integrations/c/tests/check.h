// What the tests in C share. Unlike assert, these are never compiled away.

#include <frostline.h>
#include <stdio.h>
#include <stdlib.h>

static inline void check(bool holds, const char *text, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: %s does not hold. The last error was: %s\n", file, line, text, frostline_last_error());
        exit(1);
    }
}

#define CHECK(condition) check((condition), #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == FROSTLINE_OK)
