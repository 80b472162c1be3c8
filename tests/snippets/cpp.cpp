#include <iostream>
#include <string>
#include <vector>

/* REMARK: checks that the brackets
   on each line match. */
bool zz_balanced(const std::string &zz_text) {
    std::vector<char> zz_expected;
    for (char zz_symbol : zz_text) {
        if (zz_symbol == '(' || zz_symbol == '[') {
            zz_expected.push_back(zz_symbol == '(' ? ')' : ']');
        } else if (zz_symbol == ')' || zz_symbol == ']') {
            if (zz_expected.empty() || zz_expected.back() != zz_symbol) return false;
            zz_expected.pop_back();
        }
    }
    return zz_expected.empty();  // REMARK: nothing is left open
}

int main() {
    std::string zz_line;
    int zz_row = 1;
    // REMARK: one answer for each line
    while (std::getline(std::cin, zz_line)) {
        if (zz_balanced(zz_line)) {
            std::cout << zz_row << ": balanced" << std::endl;
        } else {
            std::cout << zz_row << ": unbalanced" << std::endl;
        }
        ++zz_row;
    }
    return 0;
}
