//chloe lab7
//i put a border round the grid so i dont have to check edges
#include<stdio.h>
int main()
{
    int m[22][22]={0};
    int num[22][22]={0};
    int o[22][22]={0};
    int R,C,x,y,p,q,again,left;
    int dead=0;
    char ch;
    scanf("%d",&R);
    scanf("%d",&C);
    if(!(R>=1&&R<=20&&C>=1&&C<=20))
    {
        printf("Invalid size\n");
        return 0;
    }
    left=R*C;
    for(x=1;x<=R;x++)
        for(y=1;y<=C;y++)
        {
            scanf(" %c",&ch);
            if(ch=='*'){m[x][y]=1;left--;}
        }
    for(x=1;x<=R;x++)
        for(y=1;y<=C;y++)
            num[x][y]=m[x-1][y-1]+m[x-1][y]+m[x-1][y+1]+m[x][y-1]
                +m[x][y+1]+m[x+1][y-1]+m[x+1][y]+m[x+1][y+1];
    while(scanf("%d %d",&p,&q)!=EOF)
    {
        p++;
        q++;
        if(p<1||p>R||q<1||q>C)
        {
            printf("Invalid move\n");
            continue;
        }
        if(m[p][q]==1){dead=1;break;}
        if(o[p][q]==0){o[p][q]=1;left--;}
        //keep sweeping untill nothing changes, 2 means already spread
        do
        {
            again=0;
            for(x=1;x<=R;x++)
                for(y=1;y<=C;y++)
                    if(o[x][y]==1&&num[x][y]==0)
                    {
                        o[x][y]=2;
                        again=1;
                        for(p=x-1;p<x+2;p++)
                            for(q=y-1;q<y+2;q++)
                                if(o[p][q]==0&&p>0&&q>0&&p<=R&&q<=C)
                                {o[p][q]=1;left--;}
                    }
        }while(again==1);
        if(left==0)break;
    }
    if(dead==1)printf("Boom!\n");
    if(dead==0&&left==0)printf("You win!\n");
    if(dead==0&&left>0)printf("Safe cells left: %d\n",left);
    for(x=1;x<=R;x++)
    {
        for(y=1;y<=C;y++)
        {
            if(o[x][y]>0)printf("%d",num[x][y]);
            else printf("#");
        }
        printf("\n");
    }
    return 0;
}
