#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void) {
    char otra = 's';
    srand(time(NULL));
    while (otra != 'n' && otra != 'N') {
        char mar[] = "STTTTTTTTTT", mapa[] = "S##########";
        int oro = 100, sitio = 1;
        for (int piratas = 0; piratas < 3;) {
            int azar = 1 + rand() % 10;
            if (mar[azar] == 'T') mar[azar] = 'P', piratas++;
        }
        puts("############ PIRATAS Y TESOROS ############");
        for (int turno = 1; turno <= 5; turno++) {
            printf("MAPA %s TIENES %d. Turno #%d, ¿adónde? ", mapa, oro, turno);
            scanf("%d", &sitio);
            mapa[sitio] = mar[sitio];
            oro += mar[sitio] == 'P' ? -20 : 10;
            puts(mar[sitio] == 'P' ? "¡Piratas!" : "¡Tesoro!");
        }
        printf("Era así: %s\nAcabas con %d monedas. ¿Otra? ", mar, oro);
        scanf(" %c", &otra);
    }
    return 0;
}
