// Minesweeper game - Farah
#include <string.h>
#include <stdio.h>
#include <stdlib.h>

char display[437], mines[437];
int numRows, numCols;

// Print the message and the board, then quit
void gameOver(const char *text) {
    fputs(text, stdout);
    for (int i = 0; i < numRows; i++) {
        printf("\n%.*s", numCols, display + i * numCols);
    }
    fputs("\n", stdout);
    exit(0);
}

// Count the safe squares that are still closed
int safeLeft(void) {
    int answer = 0;
    for (int i = 0; *(mines + i); i++) {
        if (*(mines + i) != '*' && *(display + i) == '#') answer++;
    }
    return answer;
}

int getAdjacent(int square, int *result) {
    int size = 0;
    static const int colStep[] = {-1, 0, 1, -1, 1, -1, 0, 1};
    static const int rowStep[] = {-1, -1, -1, 0, 0, 1, 1, 1};
    for (int i = 0; i < 8; i++) {
        unsigned row = square / numCols + rowStep[i];
        unsigned col = square % numCols + colStep[i];
        if (row < (unsigned)numRows && col < (unsigned)numCols) result[size++] = row * numCols + col;
    }
    return size;
}

// Open a square and spread out from it
void openSquare(int first) {
    int front = 0, back = 0, steps = 0;
    int pending[437];
    pending[back++] = first;
    while (back > front) {
        int square = pending[front++], around[8];
        int size = getAdjacent(square, around);
        steps++;
        display[square] = '0';
        for (int i = 0; i < size; i++) {
            if (mines[around[i]] == '*') display[square]++;
        }
        if (display[square] > '0') continue;
        while (size--) {
            if (display[around[size]] == '#') {
                display[around[size]] = '?';
                pending[back++] = around[size];
            }
        }
    }
}

int main(void) {
    int row, col, score = 0;
    char line[48];
    scanf("%d %d", &numRows, &numCols);
    if (numRows < 1 || numCols < 1 || numRows >= 21 || numCols >= 21) return puts("Invalid size"), 1;
    memset(display, '#', sizeof display);
    while ((int)strlen(mines) < numRows * numCols && scanf("%20s", line) > 0) strcat(mines, line);
    while (scanf("%d %d", &row, &col) > 1) {
        if (score < 0) score = 0;
        if ((unsigned)row < (unsigned)numRows && (unsigned)col < (unsigned)numCols) {
            if (mines[row * numCols + col] == '*') gameOver("Boom!");
            openSquare(row * numCols + col);
            if (!safeLeft()) gameOver("You win!");
        } else puts("Invalid move");
    }
    sprintf(line, "Safe cells left: %d", safeLeft());
    gameOver(line);
}
