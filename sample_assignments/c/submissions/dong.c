#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int H, W;
char src[437], out[437];

/* fills list with the neighbours of pos, returns how many */
int neighbours(int pos, int *list) {
  static const int dy[] = {-1, -1, -1, 0, 0, 1, 1, 1};
  static const int dx[] = {-1, 0, 1, -1, 1, -1, 0, 1};
  int len = 0;
  for (int d = 0; d < 8; ++d) {
    unsigned ny = pos / W + dy[d], nx = pos % W + dx[d];
    if (ny < (unsigned)H && nx < (unsigned)W) list[len++] = ny * W + nx;
  }
  return len;
}

/* bfs, '?' marks cells waiting in the queue */
void flood(int start) {
  int queue[437], head = 0, tail = 0;
  queue[tail++] = start;
  while (head < tail) {
    int cur = queue[head++], adj[8];
    int len = neighbours(cur, adj);
    out[cur] = '0';
    for (int t = 0; t < len; ++t)
      if (src[adj[t]] == '*') ++out[cur];
    if (out[cur] > '0') continue;
    while (len--) {
      if (out[adj[len]] == '#') {
        out[adj[len]] = '?';
        queue[tail++] = adj[len];
      }
    }
  }
}

int remaining(void) {
  int cnt = 0;
  for (int t = 0; src[t]; ++t)
    if (src[t] != '*' && out[t] == '#') ++cnt;
  return cnt;
}

void finish(const char *msg) {
  fputs(msg, stdout);
  for (int t = 0; t < H; ++t) printf("\n%.*s", W, out + t * W);
  fputs("\n", stdout);
  exit(0);
}

int main(void) {
  char buf[48];
  int y, x;
  scanf("%d %d", &H, &W);
  if (H < 1 || W < 1 || H >= 21 || W >= 21) return puts("Invalid size"), 1;
  while ((int)strlen(src) < H * W && scanf("%20s", buf) > 0) strcat(src, buf);
  memset(out, '#', sizeof out);
  while (scanf("%d %d", &y, &x) > 1) {
    if ((unsigned)y < (unsigned)H && (unsigned)x < (unsigned)W) {
      if (src[y * W + x] == '*') finish("Boom!");
      flood(y * W + x);
      if (!remaining()) finish("You win!");
    } else {
      puts("Invalid move");
    }
  }
  sprintf(buf, "Safe cells left: %d", remaining());
  finish(buf);
}
