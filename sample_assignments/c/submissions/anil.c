/* Lab 7: minesweeper. Anil */
#include <stdbool.h>
#include <stdio.h>

enum { LIMIT = 20 };

typedef struct {
    bool mine, open;
    int near;
} Cell;

typedef struct {
    int height, width, hidden;
    Cell at[LIMIT][LIMIT];
} Board;

static Cell *cell(Board *b, int y, int x)
{
    return y >= 0 && y < b->height && x >= 0 && x < b->width ? &b->at[y][x] : NULL;
}

static void lay_mine(Board *b, int y, int x)
{
    cell(b, y, x)->mine = true;
    b->hidden--;
    for (int k = 0; k < 9; k++) {
        Cell *other = cell(b, y + k / 3 - 1, x + k % 3 - 1);
        if (other)
            other->near++;
    }
}

static void uncover(Board *b, int y, int x)
{
    Cell *here = cell(b, y, x);
    if (!here || here->open)
        return;
    here->open = true;
    b->hidden--;
    for (int k = 0; k < 9 && !here->near; k++)
        uncover(b, y + k / 3 - 1, x + k % 3 - 1);
}

static void play(Board *b)
{
    for (int y, x; scanf("%d%d", &y, &x) == 2;) {
        const Cell *target = cell(b, y, x);
        if (!target) {
            puts("Invalid move");
            continue;
        }
        if (!target->mine)
            uncover(b, y, x);
        if (target->mine || !b->hidden) {
            puts(target->mine ? "Boom!" : "You win!");
            return;
        }
    }
    printf("Safe cells left: %d\n", b->hidden);
}

int main(void)
{
    static Board b;
    char symbol;
    if (scanf("%d%d", &b.height, &b.width) != 2 || b.height < 1 || b.height > LIMIT
        || b.width < 1 || b.width > LIMIT) {
        puts("Invalid size");
        return 1;
    }
    b.hidden = b.height * b.width;
    for (int k = 0; k < b.height * b.width; k++)
        if (scanf(" %c", &symbol) == 1 && symbol == '*')
            lay_mine(&b, k / b.width, k % b.width);
    play(&b);
    for (int y = 0; y < b.height; y++, putchar('\n'))
        for (Cell *c = b.at[y]; c < b.at[y] + b.width; c++)
            putchar(c->open ? '0' + c->near : '#');
}
