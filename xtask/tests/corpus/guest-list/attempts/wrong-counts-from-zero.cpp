#include <iostream>
#include <vector>
using namespace std;
int main() {
    vector<string> first, last;
    string answer, name;
    while (cout << "Add a guest? ", cin >> answer, answer == "Y") {
        cout << "First name: "; cin >> name; first.push_back(name);
        cout << "Last name: "; cin >> name; last.push_back(name);
    }
    for (size_t i = 0; i < first.size(); i++) cout << i << ": " << first[i] << " " << last[i] << endl;
}
