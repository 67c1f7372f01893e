#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main(void) {
    char field[4][11] = {"**********", "**********", "**********", "**********"}, mine[4][10] = {0}, move;
    int row = 3, column = 0;
    srand(time(0));
    for (int r = 0; r < 4; r++)
        for (int n = 0, c; n < 3;) if (!mine[r][c = rand() % 10] && (r < 3 || c)) mine[r][c] = 1, n++;
    for (;;) {
        field[row][column] = mine[row][column] ? 'M' : 'D';
        for (int r = 0; r < 4; r++) puts(field[r]);
        if (mine[row][column] || row == 0) break;
        printf("Move? ");
        scanf(" %c", &move);
        field[row][column] = '#';
        if (move == 'U') row--;
        if (move == 'D' && row < 3) row++;
        if (move == 'R' && column > 0) column--;
        if (move == 'L' && column < 9) column++;
    }
    puts(mine[row][column] ? "GAME OVER" : "You win");
    return 0;
}
