'''
Name: Grace
Course: CS 110
Description: Works out who wins a ranked choice election.
'''
import re
from dataclasses import dataclass
from sys import stdin


@dataclass
class Candidate:
    name: str
    votes: int = 0
    running: bool = True

    def __lt__(self, other):
        if self.votes == other.votes:
            return self.name < other.name
        return self.votes > other.votes

    def describe(self, turnout):
        return f'  {self.name}: {self.votes} votes ({100 * self.votes / turnout:.1f}%)'


def give_vote(preference_list):
    '''Gives one vote away. Returns 1 if someone got it, otherwise 0.'''
    still_in = [c for c in preference_list if c.running]
    if still_in:
        still_in[0].votes += 1
        return 1
    return 0


def find_winner(everyone, voters):
    '''Keeps doing rounds until somebody has a majority.'''
    winner = None
    round_count = 1
    while winner is None:
        remaining = [c for c in everyone if c.running]
        for c in remaining:
            c.votes = 0
        turnout = sum(give_vote(voter) for voter in voters)
        remaining.sort()
        print(f'Round {round_count}')
        print('\n'.join(c.describe(turnout) for c in remaining))
        if remaining[0].votes * 2 <= turnout:
            remaining[-1].running = False
            print(f'Eliminated: {remaining[-1].name}')
            round_count += 1
        else:
            winner = remaining[0]
    return winner


if __name__ == '__main__':
    # Step 1: set up the candidates
    header, *body = [re.split(r'\s*,\s*', s.strip()) for s in stdin]
    lookup = {name: Candidate(name) for name in header}

    # Step 2: seperate good ballots from bad ones
    voters = []
    for index, written in enumerate(body):
        if set(written) <= set(header) and sorted(written) == sorted(set(written)):
            voters.append([lookup[w] for w in written])
        elif written != ['']:
            print(f'Spoiled ballot on line {index + 2}')

    # Step 3: count
    if len(voters) == 0:
        print('No valid ballots')
    else:
        print(f'Winner: {find_winner(lookup.values(), voters).name}')
