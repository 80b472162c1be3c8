# Author: Jonas Lindqvist
import sys


def read_commands():
    """Each line of input as a list of words."""
    return [line.split() for line in sys.stdin if line.strip()]


def money(cents):
    return f"${cents // 100}.{cents % 100:02d}"


def get_customer(customers, name):
    index = 0
    while index < len(customers) and customers[index][0] < name:
        index = index + 1
    if index == len(customers) or customers[index][0] != name:
        customers.insert(index, [name, 0])
    return customers[index]


def convert(value):
    pieces = (value + ".").split(".")
    decimals = (pieces[1] + "00")[0:2]
    return int(pieces[0]) * 100 + int(decimals)


def run():
    customers = []
    for line in read_commands():
        customer = get_customer(customers, line[1])
        value = convert(line[2])
        if line[0] == "deposit":
            customer[1] = customer[1] + value
        elif value <= customer[1]:
            customer[1] = customer[1] - value
        else:
            print("Declined: " + customer[0])
    for customer in customers:
        print(customer[0] + ": " + money(customer[1]))


run()
