#include <stdio.h>

/* REMARK: sorts the numbers
   on standard input. */
void zz_sort(int *zz_items, int zz_count)
{
    for (int zz_i = 1; zz_i < zz_count; zz_i++) {
        int zz_held = zz_items[zz_i];
        int zz_j = zz_i;
        while (zz_j > 0 && zz_items[zz_j - 1] > zz_held) {
            zz_items[zz_j] = zz_items[zz_j - 1]; // REMARK: make room
            zz_j--;
        }
        zz_items[zz_j] = zz_held;
    }
}

int main(void)
{
    int zz_values[100];
    int zz_size = 0;
    // REMARK: stop when the array is full
    while (zz_size < 100 && scanf("%d", &zz_values[zz_size]) == 1)
        zz_size++;
    if (zz_size == 0) {
        printf("No numbers\n");
    } else {
        zz_sort(zz_values, zz_size);
        printf("Median: %d\n", zz_values[zz_size / 2]);
    }
    return 0;
}
