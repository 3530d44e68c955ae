#include <iostream>
#include <numeric>
#include <vector>

int main() {
  int length;
  std::cin >> length;
  std::vector<int> values(length);
  for (int &value : values) std::cin >> value;
  std::cout << std::accumulate(values.begin(), values.end(), 0) << '\n';
}
