# Author: Amara Nwosu
import sys


def read_commands():
    """Each line of input as a list of words."""
    return [line.split() for line in sys.stdin if line.strip()]


def money(cents):
    return f"${cents // 100}.{cents % 100:02d}"


def main():
    balances = {}
    for action, name, amount in read_commands():
        change = round(float(amount) * 100) * {"deposit": 1, "withdraw": -1}[action]
        if balances.setdefault(name, 0) + change < 0:
            print(f"Declined: {name}")
        else:
            balances[name] += change
    for name, cents in sorted(balances.items()):
        print(f"{name}: {money(cents)}")


main()
