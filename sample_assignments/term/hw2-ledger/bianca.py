# Author: Bianca Moretti
import sys


def read_commands():
    """Each line of input as a list of words."""
    return [line.split() for line in sys.stdin if line.strip()]


def money(cents):
    return f"${cents // 100}.{cents % 100:02d}"


def to_cents(text):
    # floats loose pennies so do it by hand
    parts = (text + ".").split(".")
    pennies = (parts[1] + "00")[0:2]
    return int(parts[0]) * 100 + int(pennies)


def find(accounts, owner):
    place = 0
    while place < len(accounts) and accounts[place][0] < owner:
        place = place + 1
    if place == len(accounts) or accounts[place][0] != owner:
        accounts.insert(place, [owner, 0])
    return accounts[place]


accounts = []
for command in read_commands():
    account = find(accounts, command[1])
    cents = to_cents(command[2])
    if command[0] == "deposit":
        account[1] = account[1] + cents
    elif cents <= account[1]:
        account[1] = account[1] - cents
    else:
        print("Declined: " + account[0])
for account in accounts:
    print(account[0] + ": " + money(account[1]))
