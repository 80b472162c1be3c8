# Author: Caleb Whitford
import sys


def read_commands():
    """Each line of input as a list of words."""
    return [line.split() for line in sys.stdin if line.strip()]


def money(cents):
    return f"${cents // 100}.{cents % 100:02d}"


from decimal import Decimal

history = {}
for verb, who, figure in read_commands():
    entries = history.setdefault(who, [])
    value = int(Decimal(figure).scaleb(2))
    match verb:
        case "deposit":
            entries.append(value)
        case "withdraw" if sum(entries) >= value:
            entries.append(-value)
        case _:
            print("Declined: %s" % who)

print("\n".join("%s: %s" % (who, money(sum(history[who]))) for who in sorted(history)))
