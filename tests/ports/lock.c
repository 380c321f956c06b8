/* usage: lock FILE [shared]
 * Keeps the file locked, as a game or a spreadsheet does on Windows, or merely open,
 * until its own input ends. */
#include <stdio.h>
#include <windows.h>

int main(int argc, char** argv) {
    if (argc < 2) return 2;
    const DWORD sharing = argc > 2 ? FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE : 0;
    if (CreateFileA(argv[1], GENERIC_READ, sharing, NULL, OPEN_EXISTING, 0, NULL) == INVALID_HANDLE_VALUE)
        return 1;
    puts("locked");
    fflush(stdout);
    while (getchar() != EOF) {
    }
    return 0;
}
