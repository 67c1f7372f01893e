#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void) {
    int dificultad;
    srand(time(0));
    printf("Dado de 20 caras. Dificultad (1-30): ");
    scanf("%d", &dificultad);
    int tirada = rand() % 20 + 1;
    if (tirada == 20) printf("¡Un 20 natural! ");
    if (tirada < dificultad) printf("Fallas: necesitabas %d y sacaste %d.\n", dificultad, tirada);
    else printf("%s Sacaste %d.\n", rand() % 2 ? "¡Bien!" : "¡Lo logras!", tirada);
    return 0;
}
