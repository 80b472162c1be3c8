#include <stdio.h>

char field[20][21], view[20][21];
int rows, cols;

int minesAround(int r, int c) {
    int i, j, total = 0;
    for (i = r - 1; i <= r + 1; i++) {
        for (j = c - 1; j <= c + 1; j++) {
            // dont go past the boundry of the feild
            if (i < 0 || j < 0 || i == rows || j == cols) continue;
            if (field[i][j] == '*') total++;
        }
    }
    return total;
}

// returns how many cells got opened
int reveal(int r, int c) {
    int i, j, opened = 1;
    if (r < 0 || c < 0 || r == rows || c == cols) return 0;
    if (view[r][c] != '#') return 0;
    view[r][c] = minesAround(r, c) + 48;
    if (view[r][c] == 48) {
        for (i = -1; i < 2; i++) {
            for (j = -1; j < 2; j++) {
                opened += reveal(r + i, c + j);
            }
        }
    }
    return opened;
}

int main() {
    int i, j, r, c, safe = 0, state = 0;
    scanf("%d %d", &rows, &cols);
    if (rows <= 0 || cols <= 0 || rows > 20 || cols > 20) {
        printf("Invalid size\n");
        return 0;
    }
    for (i = 0; i < rows; i++) {
        scanf("%20s", field[i]);
        for (j = 0; j < cols; j++) {
            view[i][j] = '#';
            safe += field[i][j] == '.';
        }
    }
    // state: 0 playing, 7 lost, 9 won
    while (state == 0 && scanf("%d %d", &r, &c) == 2) {
        if (r < 0 || c < 0 || r > rows - 1 || c > cols - 1) {
            printf("Invalid move\n");
        } else if (field[r][c] == '*') {
            state = 7;
        } else {
            safe -= reveal(r, c);
            if (safe == 0) state = 9;
        }
    }
    switch (state) {
        case 7: printf("Boom!\n"); break;
        case 9: printf("You win!\n"); break;
        default: printf("Safe cells left: %d\n", safe);
    }
    for (i = 0; i < rows; i++) {
        printf("%s\n", view[i]);
    }
    return 0;
}
