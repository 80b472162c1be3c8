# Farid
# HW4: election program

import sys

# prints the results of one round
def printResults(rnd, tally, totalVotes):
    print('Round ' + str(rnd))
    ranking = sorted(tally)
    ranking.sort(key = tally.get, reverse = True)
    for person in ranking:
        pct = round(tally[person]*1000/totalVotes)/10
        print('  ' + person + ': ' + str(tally[person]) + ' votes (' + str(pct) + '%)')
    return ranking[0], ranking[len(ranking)-1]

# adds up the votes
def getTally(papers, people):
    totalVotes = 0
    tally = {}
    for person in people:
        tally[person] = 0
    for paper in papers:
        # only the highest prefrence thats still in the race recieves it
        for person in paper:
            if person in tally:
                totalVotes += 1
                tally[person] += 1
                break
    return tally, totalVotes

# gets the input
def readInput():
    papers = []
    data = sys.stdin.read().split('\n')
    people = [s.strip() for s in data[0].split(',')]
    for n in range(1, len(data)):
        if len(data[n].strip()) == 0:
            continue
        picks = [s.strip() for s in data[n].split(',')]
        if isValid(picks, people):
            papers.append(picks)
        else:
            print('Spoiled ballot on line ' + str(n+1))
    return people, papers

# True if the ballot is ok
def isValid(picks, people):
    used = []
    for p in picks:
        if p not in people or p in used:
            return False
        used.append(p)
    return True

def runElection():
    people, papers = readInput()
    if len(papers) < 1:
        print('No valid ballots')
        return
    for rnd in range(1, len(people)+1):
        tally, totalVotes = getTally(papers, people)
        top, bottom = printResults(rnd, tally, totalVotes)
        if tally[top] >= totalVotes//2 + 1:
            print('Winner: ' + top)
            return
        print('Eliminated: ' + bottom)
        people.remove(bottom)

runElection()
