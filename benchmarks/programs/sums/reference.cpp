#include <iostream>

int main() {
  int length, total = 0;
  std::cin >> length;
  for (int value; std::cin >> value;) total += value;
  std::cout << total << '\n';
}
