#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main(void) {
    const char *names[22] = {"Dave", "Jasmine", "Jona", "Bill", "Katina", "Rob", "Bernie", "George", "Jenny", "John", "Jill",
                             "Jo", "Emma", "Eddie", "Bob", "Jarod", "Kylie", "Connor", "Tracy", "Don", "Delia", "Sam"};
    int picked[22] = {0};
    char answer;
    srand(time(0));
    for (int i = 0; i < 22; i++) printf("%s ", names[i]);
    printf("\nGenerate teams? ");
    scanf(" %c", &answer);
    if (answer != 'y' && answer != 'Y') return 0;
    for (int n = 0; n < 22;) {
        int i = rand() % 22;
        if (picked[i]) continue;
        picked[i] = 1;
        if (n % 11 == 0) printf("Team %d\n", n / 11 + 1);
        printf("  %s\n", names[i]);
        n++;
    }
    return 0;
}
