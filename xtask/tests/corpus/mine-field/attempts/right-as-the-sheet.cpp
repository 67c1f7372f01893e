#include <cstdlib>
#include <ctime>
#include <iostream>
int main() {
    srand(time(0));
    bool mine[4][10] = {}, trail[4][10] = {};
    for (int r = 0; r < 4; r++)
        for (int n = 0; n < 3;) {
            int c = rand() % 10;
            if (!mine[r][c] && !(r == 3 && c == 0)) mine[r][c] = true, n++;
        }
    for (int row = 3, column = 0;;) {
        bool dead = mine[row][column];
        for (int r = 0; r < 4; r++, std::cout << "\n")
            for (int c = 0; c < 10; c++)
                std::cout << (r == row && c == column ? dead ? 'M' : 'D' : trail[r][c] && !dead ? '#' : '*') << ' ';
        if (dead) return std::cout << "GAME OVER - YOU LANDED ON A MINE\n", 0;
        if (row == 0) return std::cout << "YOU WIN\n", 0;
        char move;
        std::cout << "WHERE WOULD YOU LIKE TO MOVE UP(U)/DOWN(D)/LEFT(L)/RIGHT(R)? ";
        std::cin >> move;
        trail[row][column] = true;
        if (move == 'U') row--;
        if (move == 'D' && row < 3) row++;
        if (move == 'L' && column > 0) column--;
        if (move == 'R' && column < 9) column++;
    }
}
