/* usage: lock FILE
 * Keeps the file locked, as a game or a spreadsheet does on Windows, until its own input ends. */
#include <stdio.h>
#include <windows.h>

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    if (CreateFileA(argv[1], GENERIC_READ, 0, NULL, OPEN_EXISTING, 0, NULL) == INVALID_HANDLE_VALUE) return 1;
    puts("locked");
    fflush(stdout);
    while (getchar() != EOF) {
    }
    return 0;
}
