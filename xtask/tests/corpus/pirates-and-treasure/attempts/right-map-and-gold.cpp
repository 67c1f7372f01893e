#include <cstdlib>
#include <ctime>
#include <iostream>
#include <string>
int main() {
    srand(time(0));
    std::string shown(11, '#'), hidden(11, 'T');
    for (int placed = 0; placed < 3;) {
        int at = 1 + rand() % 10;
        if (hidden[at] == 'T') hidden[at] = 'P', placed++;
    }
    int gold = 100;
    std::cout << "Finish with more than 100 gold to win!\n" << shown << "\n";
    for (int move = 1; move <= 5; move++) {
        int at;
        std::cout << "Move " << move << ": ";
        std::cin >> at;
        shown[at] = hidden[at];
        gold += hidden[at] == 'P' ? -20 : 10;
        std::cout << shown << "  Gold: " << gold << "\n";
    }
    std::cout << (gold > 100 ? "You win" : "You did not win") << " with " << gold << " gold\n";
}
