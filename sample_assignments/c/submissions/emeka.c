/*
 * Emeka - Lab 7
 * Each row is kept as bits in a long, like in the bitwise lecture.
 * Row 0 and bit 0 stay empty as padding.
 */
#include <stdio.h>

#define BIT(n) (1UL << ((n) + 1))

typedef unsigned long bits;

int popcount(bits v)
{
    return v ? (int)(v & 1) + popcount(v >> 1) : 0;
}

/* a row smeared one step in every direction */
bits smear(const bits *row)
{
    bits merged = row[-1] | row[0] | row[1];
    return merged | merged << 1 | merged >> 1;
}

void draw(const bits *bomb, const bits *seen, int n, int m)
{
    for (; n > 0; n--, bomb++, seen++) {
        for (int col = 0; col != m; col++) {
            bits window = 7UL << col;
            int digit = popcount(bomb[-1] & window) + popcount(*bomb & window);
            digit += popcount(bomb[1] & window);
            putchar(*seen & BIT(col) ? "012345678"[digit] : '#');
        }
        putchar('\n');
    }
}

int main(void)
{
    bits bomb[22] = {0}, seen[22] = {0}, blank[22] = {0};
    int n = 0, m = 0, goal = 0, found = 0, line, col;

    scanf("%d %d ", &n, &m);
    if (n < 1 || 20 < n || m < 1 || 20 < m) {
        printf("Invalid size\n");
        return -1;
    }
    for (line = 1; line <= n; line++) {
        char text[64];
        fgets(text, sizeof(text), stdin);
        for (col = 0; col != m; col++)
            bomb[line] |= text[col] == '*' ? BIT(col) : 0;
        goal += m - popcount(bomb[line]);
    }
    for (;;) {
        if (scanf("%d %d", &line, &col) < 2) {
            printf("Safe cells left: %d\n", goal - found);
            break;
        } else if (line < 0 || n <= line || col < 0 || m <= col) {
            printf("Invalid move\n");
            continue;
        } else if (bomb[++line] & BIT(col)) {
            printf("Boom!\n");
            break;
        }
        seen[line] |= BIT(col);
        for (int pass = n * m; pass; pass--) { /* more than enough */
            for (found = 0, line = 1; line <= n; line++) {
                seen[line] |= smear(blank + line) & (BIT(m) - 2);
                blank[line] = seen[line] & ~smear(bomb + line);
                found += popcount(seen[line]);
            }
        }
        if (found == goal) {
            printf("You win!\n");
            break;
        }
    }
    draw(bomb + 1, seen + 1, n, m);
    return 0;
}
