#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main(void) {
    int dc;
    srand(time(NULL));
    printf("Enter the DC: ");
    scanf("%d", &dc);
    int roll = rand() % 20 + 1;
    printf("You rolled %d\n", roll);
    puts(roll < dc ? "Success" : "Failed");
    return 0;
}
