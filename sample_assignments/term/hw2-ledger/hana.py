# Author: Hana Sasaki
import sys


def read_commands():
    """Each line of input as a list of words."""
    return [line.split() for line in sys.stdin if line.strip()]


def money(cents):
    return f"${cents // 100}.{cents % 100:02d}"


class Overdrawn(Exception):
    pass


def apply(total, kind, size):
    if kind != "withdraw":
        return total + size
    if size > total:
        raise Overdrawn
    return total - size


commands = read_commands()
totals = dict.fromkeys(sorted(words[1] for words in commands), 0)
for kind, holder, dollars in commands:
    try:
        totals[holder] = apply(totals[holder], kind, int(float(dollars) * 100 + 0.5))
    except Overdrawn:
        print("Declined: {}".format(holder))
for holder in totals:
    print("{}: {}".format(holder, money(totals[holder])))
