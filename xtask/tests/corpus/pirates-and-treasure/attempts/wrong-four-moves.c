#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main(void) {
    char sea[] = "###########", pirate[11] = {0};
    int gold = 100, at;
    srand(time(0));
    for (int n = 0; n < 3;) if (!pirate[at = 1 + rand() % 10]) pirate[at] = 1, n++;
    for (int move = 1; move < 5; move++) {
        printf("%s\nWhere to? ", sea);
        scanf("%d", &at);
        sea[at] = pirate[at] ? 'P' : 'T';
        gold += pirate[at] ? -20 : 10;
        printf("Gold: %d\n", gold);
    }
    printf("%s\nFinal gold: %d\n", sea, gold);
    return 0;
}
