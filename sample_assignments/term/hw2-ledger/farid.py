# Author: Farid Rahimi
import sys


def read_commands():
    """Each line of input as a list of words."""
    return [line.split() for line in sys.stdin if line.strip()]


def money(cents):
    return f"${cents // 100}.{cents % 100:02d}"


def lookup(bank, person):
    i = 0
    while i < len(bank) and bank[i][0] < person:
        i += 1
    if i == len(bank) or bank[i][0] != person:
        bank.insert(i, [person, 0])
    return bank[i]


def parse_amount(s):
    # floats loose pennies so do it by hand
    halves = (s + ".").split(".")
    small = (halves[1] + "00")[0:2]
    return int(halves[0]) * 100 + int(small)


bank = []
for cmd in read_commands():
    record = lookup(bank, cmd[1])
    amount = parse_amount(cmd[2])
    if cmd[0] == "deposit":
        record[1] += amount
    elif amount <= record[1]:
        record[1] -= amount
    else:
        print("Declined: " + record[0])
for record in bank:
    print(record[0] + ": " + money(record[1]))
