marks = input().split()
total = 0
for m in marks:
    if m.isdigit():
        total += int(m)
print("Total:", total)
