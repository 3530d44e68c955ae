#include <iostream>
#include <random>
#include <string>

int main(int count, char **arguments) {
  std::mt19937 random(count > 1 ? std::stoul(arguments[1]) : std::random_device()());
  int length = 1 + random() % 10;
  std::cout << length << '\n';
  while (length-- > 0) std::cout << 1 + random() % 100 << (length > 0 ? ' ' : '\n');
}
