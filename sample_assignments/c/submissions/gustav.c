/* Gustav, lab 7 */
#include <stdio.h>
#define SIZE 20
#define BOMB '*'
#define CLOSED '#'
#define LOST 7
#define WON 9

int h;
int w;
char shown[SIZE][21];
char map[SIZE][21];

int count_bombs(int y, int x)
{
	int sum = 0;
	int a, b;
	a = y - 1;
	while (a <= y + 1) {
		for (b = x - 1; b <= x + 1; b++) {
			/* dont go past the boundry of the feild */
			if (a < 0 || b < 0 || a == h || b == w)
				continue;
			if (map[a][b] == BOMB)
				sum = sum + 1;
		}
		a++;
	}
	return sum;
}

int click(int y, int x)
{
	int a, b;
	int n = 1;
	if (y < 0 || x < 0 || y == h || x == w) return 0;
	if (shown[y][x] != CLOSED) return 0;
	shown[y][x] = count_bombs(y, x) + 48;
	if (shown[y][x] == 48)
		for (a = -1; a < 2; a++)
			for (b = -1; b < 2; b++)
				n = n + click(y + a, x + b);
	return n;
}

int main()
{
	int result = 0;
	int todo = 0;
	int a, b, y, x;
	scanf("%d %d", &h, &w);
	if (h <= 0 || w <= 0 || h > SIZE || w > SIZE) {
		printf("Invalid size\n");
		return 0;
	}
	for (a = 0; a < h; a++) {
		scanf("%20s", map[a]);
		b = 0;
		while (b < w) {
			todo += map[a][b] == '.';
			shown[a][b] = CLOSED;
			b++;
		}
	}
	while (result == 0 && scanf("%d %d", &y, &x) == 2) {
		if (y < 0 || x < 0 || y > h - 1 || x > w - 1) printf("Invalid move\n");
		else if (map[y][x] == BOMB) result = LOST;
		else {
			todo = todo - click(y, x);
			if (todo == 0) result = WON;
		}
	}
	switch (result) {
	case WON: printf("You win!\n"); break;
	case LOST: printf("Boom!\n"); break;
	default: printf("Safe cells left: %d\n", todo);
	}
	for (a = 0; a < h; a++) printf("%s\n", shown[a]);
	return 0;
}
