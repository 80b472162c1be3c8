#Caleb  assignment 4
#sorry its long i couldnt get functions to work

names = input().split(",")
for x in range(len(names)):
    names[x] = names[x].strip()

allvotes = []
linenum = 1
while True:
    try:
        l = input()
    except EOFError:
        break
    linenum = linenum + 1
    if l.strip() != "":
        v = []
        for thing in l.split(","):
            v.append(thing.strip())
        bad = 0
        for thing in v:
            if names.count(thing) == 0:
                bad = 1
            if v.count(thing) > 1:
                bad = 1
        if bad == 1:
            print("Spoiled ballot on line", linenum)
        else:
            allvotes.append(v)

done = False
if allvotes == []:
    print("No valid ballots")
    done = True

r = 0
while done == False:
    r = r + 1
    print("Round", r)
    firsts = []
    for v in allvotes:
        if v != []:
            firsts.append(v[0])
    #bubble sort from week 6
    for a in range(len(names)):
        for b in range(len(names) - 1):
            n1 = firsts.count(names[b])
            n2 = firsts.count(names[b + 1])
            if n1 < n2 or (n1 == n2 and names[b] > names[b + 1]):
                temp = names[b]
                names[b] = names[b + 1]
                names[b + 1] = temp
    for n in names:
        p = firsts.count(n) / len(firsts) * 100
        print("  ", n, ": ", firsts.count(n), " votes (", round(p, 1), "%)", sep="")
    if firsts.count(names[0]) / len(firsts) > 0.5:
        print("Winner:", names[0])
        done = True
    else:
        loser = names.pop()
        print("Eliminated:", loser)
        #cross them off evrywhere
        for v in allvotes:
            if loser in v:
                v.remove(loser)
