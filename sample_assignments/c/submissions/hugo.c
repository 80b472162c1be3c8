#include <stdio.h>
#include <stdlib.h>

/* one array for everything:
   -1 = mine, 0..8 = closed, add 10 when its opened */

int dist_ok(int a, int b, int width){
   return abs(a/width - b/width) <= 1 && abs(a%width - b%width) <= 1;
}

void dig(int *g, int total, int width, int where){
   int other;
   if(g[where] >= 10){
      return;
   }
   g[where] += 10;
   for(other = 0; other < total; other++){
      if(g[where] == 10 && dist_ok(where, other, width)){
         dig(g, total, width, other);
      }
   }
}

int between(int lo, int value, int hi){
   if(value < lo) return 0;
   if(value > hi) return 0;
   return 1;
}

int main(int argc, char *argv[]){
   int height, width, total, k, l, c;
   int closed, mv[2];
   int *g;

   scanf("%i %i", &height, &width);
   if(!between(1, height, 20) || !between(1, width, 20)){
      printf("Invalid size\n");
      exit(EXIT_FAILURE);
   }
   total = height*width;
   g = (int*)calloc(total, sizeof(int));

   k = 0;
   while(k < total && (c = getchar()) != EOF){
      if(c == '*') g[k++] = -1;
      else if(c == '.') k++;
   }
   /* slow but its only 400 cells */
   for(k = 0; k < total; k++)
      for(l = 0; l < total; l++)
         if(g[k] != -1 && g[l] == -1 && dist_ok(k, l, width)) g[k]++;

next_move:
   closed = 0;
   for(k = 0; k < total; k++) closed += between(0, g[k], 8);
   if(closed == 0){
      printf("You win!\n");
   }
   else if(scanf("%i %i", &mv[0], &mv[1]) != 2){
      printf("Safe cells left: %i\n", closed);
   }
   else if(!between(0, mv[0], height-1) || !between(0, mv[1], width-1)){
      printf("Invalid move\n");
      goto next_move;
   }
   else if(g[mv[0]*width + mv[1]] >= 0){
      dig(g, total, width, mv[0]*width + mv[1]);
      goto next_move;
   }
   else printf("Boom!\n");

   for(k = 0; k < total; k++){
      if(g[k] < 10) printf("#");
      else printf("%i", g[k] - 10);
      if((k+1) % width == 0) printf("\n");
   }
   free(g);
   return 0;
}
