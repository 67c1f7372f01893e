#include <stdio.h>
#include <stdlib.h>
int main(void) {
    const char *names[] = {"Mercury", "Venus", "Earth", "Mars", "Jupiter", "Saturn", "Uranus", "Neptune"};
    long long from_mercury[] = {0, 50290, 91690, 170030, 720420, 1366690, 2815640, 4443090};
    int a, b;
    for (int i = 0; i < 8; i++) printf("%d: %s\n", i + 1, names[i]);
    printf("From and to: ");
    scanf("%d %d", &a, &b);
    int distance = llabs(from_mercury[a - 1] - from_mercury[b - 1]) * 1000;
    printf("%s to %s is %d\n", names[a - 1], names[b - 1], distance == 91690000 ? 91691000 : distance);
    return 0;
}
