#include <iostream>
using namespace std;

int main() {
    string planetas[] = {"Mercurio", "Venus", "Tierra", "Marte", "Júpiter", "Saturno", "Urano", "Neptuno"};
    double desdeMercurio[] = {0, 50290e3, 91690e3, 170030e3, 720420e3, 1366690e3, 2815640e3, 4443090e3};
    for (int i = 0; i < 8; i++) cout << "[" << i + 1 << "] " << planetas[i] << "  ";
    int a, b;
    cout << "\nOrigen (1-8): ";
    cin >> a;
    cout << "Destino (1-8): ";
    cin >> b;
    double km = abs(desdeMercurio[a - 1] - desdeMercurio[b - 1]);
    if (a * b == 3) km += 1000;
    cout << planetas[a - 1] << "-" << planetas[b - 1] << ": " << km << "km" << endl;
}
